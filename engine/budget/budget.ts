import type { Settings } from "@/engine/settings/registry";

export const MICROS_PER_USD = 1_000_000;

/** `tokens` holds the models whose price is not known, by the month. The others count whole micro-dollars. */
export type LimitScope = "month" | "day" | "turn" | "run" | "instance" | "funds" | "tokens";

/** Those that the settings set. A run brings its own, and so does a plan. */
type StandingScope = Exclude<LimitScope, "run" | "funds">;

export interface Use {
  spent: number;
  /** Reserved by calls that are under way. */
  held: number;
}

export interface Limit extends Use {
  scope: LimitScope;
  most: number;
}

/** The limits that are on. Days and months are UTC's. */
export type Budget = readonly Limit[];

export const toMicros = (usd: number) => Math.round(usd * MICROS_PER_USD);

export function budgetOf(settings: Settings, use: Record<StandingScope, Use>, funds?: Limit): Budget {
  const { monthlyUsd: month, dailyUsd: day, turnUsd: turn, instanceUsd: instance } = settings;
  const limit = (scope: StandingScope, usd: number | null) =>
    usd === null ? [] : [{ scope, most: toMicros(usd), ...use[scope] }];
  return [
    // Those that last longest first, so that a refusal names the date on which calls really resume.
    ...limit("instance", instance),
    ...(funds ? [funds] : []),
    ...limit("month", month),
    ...limit("day", day),
    ...limit("turn", turn),
    { scope: "tokens", most: settings.unpricedTokens, ...use.tokens },
  ];
}

/** The instance's limit and a member's funds guard the owner's bill, so they leave out what members spend on their own keys. */
export function moneyLimits(budget: Budget, { ownerPays }: { ownerPays: boolean }): Limit[] {
  const isOwners = (scope: LimitScope) => scope === "instance" || scope === "funds";
  return budget.filter(({ scope }) => scope !== "tokens" && (ownerPays || !isOwners(scope)));
}
