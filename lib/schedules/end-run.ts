import { z } from "zod";
import type { Change } from "@/db/scope";
import { findOwnConversation } from "@/db/stores/conversations";
import type { RunRow } from "@/db/stores/runs";
import { findSchedule, unlinkSteps, updateSchedule } from "@/db/stores/schedules";
import { AppError } from "@/engine/errors";
import { OUTCOMES, type PastRun, SCHEDULE_LIMITS, STAY_SILENT, withRun } from "@/engine/schedules/schedule";
import { withoutMarkdown } from "@/engine/schedules/task-text";
import { clipLine } from "@/engine/text/clip";
import { eraseConversation } from "@/lib/chat/conversations";
import type { TaskResult } from "@/lib/jobs/job";
import { notify } from "@/lib/notifications/notify";
import { TOOLS } from "@/lib/tools/registry";
import type { Prepared } from "./prepare-run";
import { shortfallOfWatch } from "./shortfall";
import { triggerOf } from "./triggers";

const runResult = z.object({ outcome: z.enum(OUTCOMES), conversationId: z.string().optional() });
type RunResult = z.infer<typeof runResult>;

export const resultOf = ({ result }: Pick<RunRow, "result">) => runResult.safeParse(result).data;

/** A call that ran says so itself, which also holds for the user's own tools. */
const onlyReads = ({ name, wrote }: TaskResult["calls"][number]) =>
  wrote === undefined ? TOOLS.find((tool) => tool.name === name)?.effect === "read" : !wrote;

async function reportTurn(
  change: Change,
  runId: string,
  title: string,
  turn: TaskResult,
): Promise<RunResult> {
  const { conversationId, answerId, outcome, text, error, calls } = turn;
  const conversation = await findOwnConversation(change, conversationId);
  // The user has taken it in hand, by stopping it, writing in it or deleting it.
  if (!conversation || outcome === "stopped" || outcome === "steered")
    return { outcome: "cancelled", conversationId: conversation?.id };
  // The word that follows this call is for nobody, so it does not matter whether it came.
  const choseSilence = calls.at(-1)?.name === STAY_SILENT && calls.at(-1)?.state === "done";
  if (error && !choseSilence) throw new AppError("upstream", error);
  if (!choseSilence) {
    const { confidential } = conversation;
    notify(change, {
      kind: "finished",
      title,
      body: withoutMarkdown(text),
      href: `/c/${conversationId}`,
      confidential,
    });
    return { outcome: "told", conversationId };
  }
  // Where it has changed something, the conversation is the record of that.
  if (!calls.every(onlyReads) || conversation.headId !== answerId)
    return { outcome: "silent", conversationId };
  await eraseConversation(change, conversationId);
  unlinkSteps(change, runId);
  change.audit({
    type: "decision",
    action: "schedule.silent",
    actor: "system",
    conversationId,
    refs: [runId],
  });
  return { outcome: "silent" };
}

/** A failed run's news is given to the next, which would send its mail or post its comment a second time. */
export const failedAfterActing = ({ error, calls }: TaskResult) =>
  !!error &&
  calls.some(
    ({ name, wrote }) =>
      wrote && TOOLS.some((tool) => tool.name === name && tool.needs && tool.effect === "outside"),
  );

export async function moveWatchOn(change: Change, scheduleId: string, { cursor }: Prepared): Promise<void> {
  const schedule = await findSchedule(change, scheduleId);
  if (!schedule || cursor === undefined) return;
  updateSchedule(change, scheduleId, { cursor });
  await triggerOf(schedule.trigger).passed?.(change, schedule, cursor);
}

/** Tells the user what came of a run, or nothing, and moves a watch on. */
export async function reportRun(
  change: Change,
  { runId, scheduleId }: { runId: string; scheduleId: string },
  prepared: Prepared,
  turn?: TaskResult,
): Promise<RunResult> {
  const { name, messages = [], unchanged } = prepared;
  const result = turn && (await reportTurn(change, runId, name, turn));
  await moveWatchOn(change, scheduleId, prepared);
  for (const message of messages) notify(change, { kind: "finished", title: name, runId, ...message });
  return result ?? { outcome: messages.length > 0 ? "told" : unchanged ? "unchanged" : "silent" };
}

/** Joins the commit that ends a run, in whatever way: notes it, and pauses a schedule that keeps failing. */
export async function noteEnd(change: Change, run: RunRow, id: string): Promise<void> {
  const [schedule, conversation] = await Promise.all([
    findSchedule(change, id),
    findOwnConversation(change, run.id),
  ]);
  if (!schedule) return;
  const outcome = run.status === "failed" ? "failed" : (resultOf(run)?.outcome ?? "cancelled");
  const error = run.error ? clipLine(run.error, 300) : undefined;
  const past: PastRun = {
    at: run.createdAt.toISOString(),
    outcome,
    runId: run.id,
    conversationId: conversation?.id,
    error,
  };
  const failures =
    outcome === "failed" ? schedule.failures + 1 : outcome === "cancelled" ? schedule.failures : 0;
  updateSchedule(change, id, { failures, lastRuns: withRun(schedule.lastRuns, past) });
  if (outcome !== "failed") return;

  // A routine run that fails got no further than its check.
  const patience = run.routine ? SCHEDULE_LIMITS.failedChecksInARow : SCHEDULE_LIMITS.failuresInARow;
  const href = `/schedules#${id}`;
  // Without its connection, no further try can go well.
  const shortfall = await shortfallOfWatch(change, schedule.trigger);
  if ((shortfall || failures >= patience) && schedule.status === "active") {
    const pausedBecause = shortfall
      ? `${shortfall.message} Then switch this watch on again.`
      : `It failed ${failures} times in a row. ${error ?? ""}`.trim();
    updateSchedule(change, id, { status: "paused", dueAt: null, pausedBecause });
    change.audit({
      type: "alert",
      action: "schedule.gave_up",
      actor: "system",
      refs: [id],
      facts: { failures },
    });
    notify(change, { kind: "failed", title: `“${schedule.name}” was paused`, body: pausedBecause, href });
  } else if (failures === 1 && (!run.routine || schedule.lastRuns.length === 0))
    notify(change, { kind: "failed", title: `“${schedule.name}” failed`, body: error, href });
}
