import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { countDrafts } from "@/db/stores/discoveries";
import { findHeartbeat, listTasks, removeTask, saveTask, wakeHeartbeat } from "@/db/stores/heartbeat";
import { listOpenRuns, removeRunsFor } from "@/db/stores/runs";
import { readStanding } from "@/db/stores/standing";
import { decision } from "@/engine/audit/decision";
import { defined } from "@/engine/defined";
import { AppError, notFound } from "@/engine/errors";
import { dueAt } from "@/engine/heartbeat/choose-task";
import { blankTask, type HeartbeatTask, leavesTheMachine, TASK_LIMITS } from "@/engine/heartbeat/task";
import type { HeartbeatView } from "@/engine/heartbeat/views";
import { omegaModeOf } from "@/engine/omega/omega";
import { holdsSecret } from "@/engine/text/redact-json";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { TaskPatch } from "./schemas";
import { NO_X_TOKEN } from "./sources/x";
import { isUnderWay, originOf, startTask } from "./start-task";
import { whyResting } from "./tick";

const whatItLacks = ({ runtime }: UserRuntime, { type }: HeartbeatTask) =>
  type === "x_monitor" && !runtime.config.env.X_BEARER_TOKEN ? NO_X_TOKEN : null;

export async function readHeartbeat(user: UserRuntime): Promise<HeartbeatView> {
  const [heartbeat, tasks, open, standing, drafts] = await Promise.all([
    findHeartbeat(user),
    listTasks(user),
    listOpenRuns(user),
    readStanding(user),
    countDrafts(user),
  ]);
  const restingBecause = whyResting(standing, drafts) ?? null;
  const nextTick = Math.max(heartbeat?.earliestAt.getTime() ?? 0, user.runtime.clock.now());
  const views = tasks.map((task) => {
    const { searchedAt: _, lastRunAt, ...shown } = task;
    const due = restingBecause ? undefined : dueAt(task, omegaModeOf(standing.settings));
    return {
      ...shown,
      lastRunAt: lastRunAt === null ? null : new Date(lastRunAt).toISOString(),
      nextRunAt: due === undefined ? null : new Date(Math.max(due, nextTick)).toISOString(),
      running: isUnderWay(task, open),
      unavailable: whatItLacks(user, task),
    };
  });
  return { restingBecause, tasks: views, chainChecks: heartbeat?.chainChecks ?? [] };
}

async function requireTask(scope: Scope, id: string): Promise<HeartbeatTask> {
  const task = (await listTasks(scope)).find((each) => each.id === id);
  if (!task) throw notFound("task");
  return task;
}

function requireRunnable(user: UserRuntime, task: HeartbeatTask): void {
  const lack = whatItLacks(user, task);
  if (lack) throw new AppError("not_configured", lack);
  if (leavesTheMachine(task.type) && task.topics.length === 0)
    throw new AppError("invalid", "topics: choose at least one to search for.");
}

async function saveChanged(
  user: UserRuntime,
  change: Change,
  before: HeartbeatTask,
  patch: TaskPatch,
): Promise<void> {
  if (holdsSecret(patch, (await resolveSlots(user.runtime, change)).redact))
    throw new AppError("invalid", "That holds one of a0p's keys or tokens. Take it out.");
  if (!leavesTheMachine(before.type) && (patch.topics?.length || patch.brief))
    throw new AppError("invalid", "This task reads your conversations, and has no topics.");
  const topics = [...new Set(patch.topics ?? before.topics)];
  const searchedAt = Object.fromEntries(
    Object.entries(before.searchedAt).filter(([topic]) => topics.includes(topic)),
  );
  const task: HeartbeatTask = {
    ...before,
    ...defined(patch),
    topics,
    searchedAt,
    failures: patch.enabled ? 0 : before.failures,
  };
  if (task.enabled) requireRunnable(user, task);
  saveTask(change, task);
  wakeHeartbeat(change);
  const facts = { type: task.type, enabled: task.enabled };
  change.audit(decision("heartbeat_task.saved", { refs: [task.id], facts, content: patch }));
}

export function addTask(user: UserRuntime, patch: TaskPatch): Promise<{ id: string }> {
  return user.change(async (change) => {
    if ((await listTasks(change)).filter(({ type }) => type === "custom").length >= TASK_LIMITS.custom)
      throw new AppError(
        "invalid",
        `You can have ${TASK_LIMITS.custom} tasks of your own. Delete one first.`,
      );
    const id = randomUUID();
    await saveChanged(user, change, { ...blankTask("custom", id), enabled: true }, patch);
    return { id };
  });
}

export function changeTask(user: UserRuntime, id: string, patch: TaskPatch): Promise<void> {
  return user.change(async (change) => saveChanged(user, change, await requireTask(change, id), patch));
}

/** With its runs, which hold its words, and of which one may still be waiting to search. */
export function deleteTask(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    const task = await requireTask(change, id);
    if (task.type !== "custom")
      throw new AppError("invalid", "A built-in task cannot be deleted. Turn it off.");
    removeTask(change, id);
    removeRunsFor(change, originOf(task));
    change.audit(decision("heartbeat_task.deleted", { refs: [id] }));
  });
}

/** It runs once, whether or not it is on. */
export async function runTaskNow(user: UserRuntime, id: string): Promise<{ runId: string }> {
  const { runtime, userId } = user;
  const run = await user.change(async (change) => {
    const [task, open] = await Promise.all([
      requireTask(change, id),
      listOpenRuns(change),
      refuseIfHalted(change),
    ]);
    requireRunnable(user, task);
    if (isUnderWay(task, open)) throw new AppError("conflict", "This task is running already.");
    return startTask(change, task, runtime.clock.now(), "user");
  });
  runtime.jobs.wake(userId);
  return { runId: run.id };
}
