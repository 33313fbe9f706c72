import type { Scope } from "@/db/scope";
import { readMonthSpend } from "@/db/stores/model-calls";
import { readSettings } from "@/db/stores/settings";
import { type Budget, budgetOf, MICROS_PER_USD } from "@/engine/budget/budget";

export async function readBudget(scope: Scope): Promise<Budget> {
  return budgetOf(...(await Promise.all([readSettings(scope), readMonthSpend(scope)])));
}

export async function describeBudget(scope: Scope): Promise<{ monthlyUsd: number; spentUsd: number }> {
  const { limitMicros, spentMicros } = await readBudget(scope);
  return { monthlyUsd: limitMicros / MICROS_PER_USD, spentUsd: spentMicros / MICROS_PER_USD };
}
