import type { Change } from "@/db/scope";
import { countDrafts } from "@/db/stores/discoveries";
import { readEngineState } from "@/db/stores/engine-state";
import { findHeartbeat, listTasks, saveTask, updateHeartbeat, usersDueATick } from "@/db/stores/heartbeat";
import { listOpenRuns } from "@/db/stores/runs";
import { readStanding } from "@/db/stores/standing";
import { beatOf } from "@/engine/beat";
import { chooseTask, dueAt } from "@/engine/heartbeat/choose-task";
import { type HeartbeatTask, leavesTheMachine, TASK_LIMITS } from "@/engine/heartbeat/task";
import type { Standing } from "@/engine/model/standing";
import { OMEGA, omegaModeOf } from "@/engine/omega/omega";
import { coreAt } from "@/engine/tensor/core";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";
import { tickSubCore } from "@/lib/subcore/tick-subcore";
import { listUnreviewed } from "./review-conversations";
import { isUnderWay, startTask } from "./start-task";

/** Not all that could make a task due wakes the heartbeat: the end of an emergency stop does not, for one. */
const LONGEST_REST_MS = 600_000;
const EXPLORATION = OMEGA.dimensions.findIndex(({ name }) => name === "Exploration");

/** Why no task is started, if none is. */
export function whyResting({ settings, halt }: Standing, drafts: number): string | undefined {
  if (!settings.heartbeat) return "The heartbeat is off, so no task runs by itself.";
  if (halt === "lapsed") return "No task runs without a plan.";
  if (halt) return "The emergency stop is on, so no task runs.";
  if (omegaModeOf(settings) === "passive") return "The agent is in passive mode, so no task runs by itself.";
  if (drafts >= TASK_LIMITS.unopenedDrafts)
    return `${drafts} drafts are waiting. Tasks go on when you have opened or dismissed some.`;
  return undefined;
}

/** A review of conversations that has never run, or has nothing new to read, only starts its interval. */
async function passOver(change: Change, task: HeartbeatTask, now: number): Promise<boolean> {
  if (leavesTheMachine(task.type)) return false;
  if (task.lastRunAt !== null && (await listUnreviewed(change)).length > 0) return false;
  saveTask(change, { ...task, lastRunAt: now });
  return true;
}

/** Starts at most one task, and says when the next of the others is due. */
async function startDueTask(change: Change, { settings }: Standing, now: number): Promise<number> {
  const [stored, open, { omega }] = await Promise.all([
    listTasks(change),
    listOpenRuns(change),
    readEngineState(change, ["omega"]),
  ]);
  const mode = omegaModeOf(settings);
  const exploration = settings.omega ? (coreAt(OMEGA, omega, beatOf(now)).energies[EXPLORATION] ?? 0) : 0;
  const tasks: HeartbeatTask[] = [];
  for (const task of stored.filter((each) => !isUnderWay(each, open))) {
    const isDue = (dueAt(task, mode) ?? Number.POSITIVE_INFINITY) <= now;
    tasks.push(isDue && (await passOver(change, task, now)) ? { ...task, lastRunAt: now } : task);
  }
  const chosen = chooseTask(tasks, now, { mode, exploration }, Math.random());
  if (chosen) await startTask(change, chosen, now, "heartbeat");
  return Math.min(...tasks.flatMap((task) => (task === chosen ? [] : (dueAt(task, mode) ?? []))));
}

async function tick(change: Change, now: number): Promise<void> {
  const [heartbeat, standing, drafts] = await Promise.all([
    findHeartbeat(change),
    readStanding(change),
    countDrafts(change),
  ]);
  // Another process has taken this tick.
  if (!heartbeat || heartbeat.dueAt.getTime() > now) return;
  await tickSubCore(change, standing.settings);
  const nextTask = whyResting(standing, drafts)
    ? Number.POSITIVE_INFINITY
    : await startDueTask(change, standing, now);
  const earliest = now + standing.settings.heartbeatSeconds * 1000;
  const due = Math.max(earliest, Math.min(nextTask, now + LONGEST_REST_MS));
  updateHeartbeat(change, { earliestAt: new Date(earliest), dueAt: new Date(due) });
}

export async function tickHeartbeats({ database }: Runtime, now: number): Promise<void> {
  const due = await usersDueATick(database.db, new Date(now));
  await eachApart(due, (userId) => database.change(userId, (change) => tick(change, now)));
}
