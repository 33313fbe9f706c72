import { type Budget, overBudget } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import type { Model } from "./model";

/** Whose emergency stop holds for a user, if any. */
export type Halt = "own" | "owner" | undefined;

/** What decides whether a user may start a model call. */
export interface Standing {
  budget: Budget;
  halt: Halt;
}

export function haltError(halt: NonNullable<Halt>): AppError {
  return new AppError(
    "emergency_stop",
    halt === "owner"
      ? "The owner has turned the emergency stop on. Ask them to resume."
      : "The emergency stop is on. Resume to go on.",
  );
}

/** Why no call to this model may start now, if that is so. */
export function refusalOf({ budget, halt }: Standing, model: Model, today: string): AppError | undefined {
  if (halt) return haltError(halt);
  const message = overBudget(budget, model, today);
  return message ? new AppError("over_budget", message) : undefined;
}
