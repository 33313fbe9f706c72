import type { Scope } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { MICROS_PER_USD } from "@/engine/budget/budget";

export async function describeBudget(scope: Scope) {
  const { settings, budget } = await readStanding(scope);
  const month = budget.find((limit) => limit.scope === "month");
  const { monthlyUsd, dailyUsd, turnUsd } = settings;
  return {
    monthlyUsd,
    dailyUsd,
    turnUsd,
    spentUsd: (month?.spent ?? 0) / MICROS_PER_USD,
    reservedUsd: (month?.held ?? 0) / MICROS_PER_USD,
  };
}
