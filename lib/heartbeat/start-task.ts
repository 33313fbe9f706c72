import { z } from "zod";
import type { Change } from "@/db/scope";
import { saveTask } from "@/db/stores/heartbeat";
import type { RunRow } from "@/db/stores/runs";
import { type HeartbeatTask, leavesTheMachine } from "@/engine/heartbeat/task";
import { jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";

export const REVIEW_JOB = jobKind("review", z.object({ taskId: z.string() }));

const inquiry = z.object({
  taskId: z.string(),
  type: z.enum(["github_search", "ai_social_search", "x_monitor", "custom"]),
  topic: z.string(),
  brief: z.string(),
  now: z.number(),
  since: z.number().optional(),
});
export type ResearchOrder = z.infer<typeof inquiry>;
export const RESEARCH_JOB = jobKind("research", inquiry);

export const originOf = (task: HeartbeatTask) => `heartbeat:${task.id}`;

export const isUnderWay = (task: HeartbeatTask, open: readonly RunRow[]) =>
  open.some(({ origin }) => origin === originOf(task));

/** Queues a task's next run, on the next of its topics. */
export function startTask(change: Change, task: HeartbeatTask, now: number, startedBy: "heartbeat" | "user") {
  const { id: taskId, type, name, topics, brief, runCount } = task;
  saveTask(change, { ...task, runCount: runCount + 1, lastRunAt: now });
  const order = { startedBy, origin: originOf(task), routine: startedBy === "heartbeat" };
  if (!leavesTheMachine(type))
    return startRun(change, REVIEW_JOB, { ...order, title: name, input: { taskId } });
  const topic = topics[runCount % topics.length] ?? "";
  const since = Object.hasOwn(task.searchedAt, topic) ? task.searchedAt[topic] : undefined;
  const input = { taskId, type, topic, brief, now, since };
  return startRun(change, RESEARCH_JOB, { ...order, title: `${name}: ${topic}`, input });
}
