import type { Scope } from "@/db/scope";
import { readStanding } from "@/db/stores/standing";
import { type Limit, MICROS_PER_USD } from "@/engine/budget/budget";
import type { Caller } from "@/lib/runtime/caller";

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

/** How much of each limit is used. The instance's is for the owner alone. */
export async function describeLimits(caller: Caller): Promise<Limit[]> {
  const { budget } = await readStanding(caller);
  return budget.filter(({ scope }) => scope !== "instance" || caller.user.role === "owner");
}
