import type { Funds } from "@/engine/billing/funds";
import type { Budget } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import type { Terms } from "@/engine/members/terms";
import type { Settings } from "@/engine/settings/registry";

/** Whose emergency stop holds for a user, if any. A suspension is one for a single member, and so is having no plan. */
export type Halt = "own" | "owner" | "suspended" | "lapsed" | undefined;

/** What decides whether a user may start a model call. */
export interface Standing {
  settings: Settings;
  budget: Budget;
  halt: Halt;
  /** A member's, with billing on. */
  funds: Funds | undefined;
  /** What the owner holds a member to. The owner has none. */
  terms?: Required<Terms>;
}

export const SUSPENDED =
  "The owner has suspended this account. Nothing has been deleted. Ask them to reinstate it.";

export function haltError(halt: NonNullable<Halt>): AppError {
  if (halt === "suspended") return new AppError("forbidden", SUSPENDED);
  if (halt === "lapsed")
    return new AppError(
      "payment_required",
      "You need a plan to use the agent. Choose one under Account → Plan. You can still read and export everything.",
    );
  return new AppError(
    "emergency_stop",
    halt === "owner"
      ? "The owner has turned the emergency stop on. Ask them to resume."
      : "The emergency stop is on. Resume to go on.",
  );
}
