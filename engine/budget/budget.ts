import type { Model } from "@/engine/model/model";
import { NO_TOKENS } from "@/engine/model/usage";
import type { Settings } from "@/engine/settings/registry";

export const MICROS_PER_USD = 1_000_000;

/** For the current UTC month, in whole micro-dollars. */
export interface Budget {
  limitMicros: number;
  spentMicros: number;
}

export function budgetOf({ monthlyUsd }: Pick<Settings, "monthlyUsd">, spentMicros: number): Budget {
  return { limitMicros: Math.round(monthlyUsd * MICROS_PER_USD), spentMicros };
}

/** A model that is known to be free stays usable. One whose price is unknown does not. */
function isSpent(budget: Budget, model: Pick<Model, "costOf">): boolean {
  return (
    budget.spentMicros >= budget.limitMicros && model.costOf({ ...NO_TOKENS, input: 1, output: 1 }) !== 0
  );
}

function firstOfNextMonth(today: string): string {
  const [year = 0, month = 0] = today.split("-").map(Number);
  return month === 12 ? `${year + 1}-01-01` : `${year}-${String(month + 1).padStart(2, "0")}-01`;
}

/** What to tell the user, if no call to this model may start. */
export function overBudget(budget: Budget, model: Pick<Model, "costOf">, today: string): string | undefined {
  if (!isSpent(budget, model)) return undefined;
  return (
    `You have reached your monthly spending limit of $${budget.limitMicros / MICROS_PER_USD}. ` +
    `It resets on ${firstOfNextMonth(today)} (UTC), or you can change it under Account → Agent.`
  );
}
