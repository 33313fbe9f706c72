import { HOUR_MS } from "@/engine/calendar";
import type { OmegaMode } from "@/engine/omega/omega";
import { type HeartbeatTask, leavesTheMachine } from "./task";

/** How often tasks run in each of Ω's modes. */
const PACE: Record<OmegaMode, number> = { active: 1, economy: 0.5, research: 1.5, passive: 0 };
const LONGEST_BACKOFF_MS = 6 * HOUR_MS;

export interface Conditions {
  mode: OmegaMode;
  /** Ω's energy of that name, from 0 to 1. */
  exploration: number;
}

/** When it may next be chosen: 0 for at once, and undefined for never. Each failure doubles the wait. */
export function dueAt(task: HeartbeatTask, mode: OmegaMode): number | undefined {
  if (!task.enabled || task.weight === 0 || PACE[mode] === 0) return undefined;
  if (task.lastRunAt === null) return 0;
  const interval = (task.intervalSeconds * 1000) / PACE[mode];
  return task.lastRunAt + Math.max(interval, Math.min(interval * 2 ** task.failures, LONGEST_BACKOFF_MS));
}

/** Exploration favours the tasks that look outside. A factor on every weight alike would change no choice. */
const weightOf = ({ type, weight }: HeartbeatTask, exploration: number) =>
  leavesTheMachine(type) ? weight * (1 + 0.5 * exploration) : weight;

/** One of the tasks that are due, each as likely as its weight. `draw` is in [0, 1). */
export function chooseTask(
  tasks: readonly HeartbeatTask[],
  now: number,
  { mode, exploration }: Conditions,
  draw: number,
): HeartbeatTask | undefined {
  const due = tasks.filter((task) => (dueAt(task, mode) ?? Number.POSITIVE_INFINITY) <= now);
  let left = draw * due.reduce((sum, task) => sum + weightOf(task, exploration), 0);
  for (const task of due) {
    left -= weightOf(task, exploration);
    if (left < 0) return task;
  }
  return due.at(-1);
}
