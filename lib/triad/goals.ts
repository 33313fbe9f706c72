import { randomBytes } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { AppError, notFound } from "@/engine/errors";
import { feedGoal, type GoalEvent } from "@/engine/omega/feed";
import { GOAL_LIMITS, type Goal, withGoal } from "@/engine/omega/goals";
import { OMEGA } from "@/engine/omega/omega";
import type { Settings } from "@/engine/settings/registry";
import { changeEngine } from "@/lib/digest/change-engine";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Author, feedNow, record, THE_USER } from "./changes";

export async function listGoals(scope: Scope): Promise<{ open: Goal[]; completed: Goal[] }> {
  const { goals = [], completedGoals = [] } = await readEngineState(scope, ["goals", "completedGoals"]);
  return { open: goals, completed: completedGoals };
}

async function announce(change: Change, settings: Settings, author: Author, goal: Goal, event: GoalEvent) {
  const { id, priority, description } = goal;
  record(change, settings, author, {
    action: `goal.${event}`,
    refs: [id],
    facts: { priority },
    // Only here can the words be erased, with the conversation that they came from.
    content: event === "set" ? { description } : undefined,
    subsystem: "omega",
    summary: `A goal of priority ${priority} was ${event}`,
  });
  const moves = settings.omega && (event === "completed" || !goal.completedAt);
  if (moves) await feedNow(change, OMEGA, feedGoal(goal, event));
}

export async function setGoal(
  user: UserRuntime,
  wanted: Pick<Goal, "description" | "priority">,
  author: Author = THE_USER,
): Promise<Goal> {
  const { redact } = await resolveSlots(user.runtime, user);
  const goal: Goal = {
    // Short, since a model has to copy it.
    id: randomBytes(5).toString("hex"),
    description: redact(wanted.description),
    priority: wanted.priority,
    setBy: author.by,
    createdAt: new Date().toISOString(),
  };
  return changeEngine(user, async (change, settings) => {
    const { open } = await listGoals(change);
    const same = open.find(({ description }) => description === goal.description);
    if (same) throw new AppError("conflict", `That goal is open already, with the id ${same.id}.`);
    if (open.length >= GOAL_LIMITS.open)
      throw new AppError(
        "invalid",
        `At most ${GOAL_LIMITS.open} goals can be open. Complete or remove one first.`,
      );
    saveEngineState(change, "goals", withGoal(open, goal));
    await announce(change, settings, author, goal, "set");
    return goal;
  });
}

const without = (goals: readonly Goal[], id: string) => goals.filter((goal) => goal.id !== id);

/** Completing a goal twice is harmless. */
export function completeGoal(user: UserRuntime, id: string, author: Author = THE_USER): Promise<Goal> {
  return changeEngine(user, async (change, settings) => {
    const { open, completed } = await listGoals(change);
    const found = [...open, ...completed].find((goal) => goal.id === id);
    if (!found) throw notFound("goal");
    if (found.completedAt) return found;
    const goal = { ...found, completedAt: new Date().toISOString() };
    saveEngineState(change, "goals", without(open, id));
    saveEngineState(change, "completedGoals", [goal, ...completed].slice(0, GOAL_LIMITS.completed));
    await announce(change, settings, author, goal, "completed");
    return goal;
  });
}

export function removeGoal(user: UserRuntime, id: string): Promise<void> {
  return changeEngine(user, async (change, settings) => {
    const { open, completed } = await listGoals(change);
    const goal = [...open, ...completed].find((each) => each.id === id);
    if (!goal) throw notFound("goal");
    if (goal.completedAt) saveEngineState(change, "completedGoals", without(completed, id));
    else saveEngineState(change, "goals", without(open, id));
    await announce(change, settings, THE_USER, goal, "removed");
  });
}
