import type { Budget } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import type { Settings } from "@/engine/settings/registry";

/** Whose emergency stop holds for a user, if any. A suspension is one for a single member. */
export type Halt = "own" | "owner" | "suspended" | undefined;

/** What decides whether a user may start a model call. */
export interface Standing {
  settings: Settings;
  budget: Budget;
  halt: Halt;
}

export function haltError(halt: NonNullable<Halt>): AppError {
  if (halt === "suspended") return new AppError("forbidden", "The owner has suspended your account.");
  return new AppError(
    "emergency_stop",
    halt === "owner"
      ? "The owner has turned the emergency stop on. Ask them to resume."
      : "The emergency stop is on. Resume to go on.",
  );
}
