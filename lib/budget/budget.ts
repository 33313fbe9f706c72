import type { Scope } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { MICROS_PER_USD } from "@/engine/budget/budget";

export async function describeBudget(scope: Scope): Promise<{ monthlyUsd: number; spentUsd: number }> {
  const { limitMicros, spentMicros } = (await readStanding(scope)).budget;
  return { monthlyUsd: limitMicros / MICROS_PER_USD, spentUsd: spentMicros / MICROS_PER_USD };
}
