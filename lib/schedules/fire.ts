import { z } from "zod";
import type { Change } from "@/db/scope";
import {
  findSchedule,
  listDueSchedules,
  ORIGIN_PREFIX,
  type ScheduleRow,
  updateSchedule,
} from "@/db/stores/schedules";
import { readStanding } from "@/db/stores/standing";
import { AppError } from "@/engine/errors";
import type { Starter } from "@/engine/jobs/run";
import type { Halt } from "@/engine/model/standing";
import { type SchedulePlan, withRun } from "@/engine/schedules/schedule";
import { MINUTE_MS, momentInWords } from "@/engine/time-zone";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import { jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";
import { notify } from "@/lib/notifications/notify";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";
import { type Author, signChange } from "./author";
import { afterFiring } from "./timing";
import { polls, triggerOf } from "./triggers";
import type { Moment } from "./triggers/trigger";
import { WEBHOOK } from "./triggers/webhook";
import { momentOf, requireSchedule } from "./views";

const LATE_MS = 5 * MINUTE_MS;
/** A plan may stay lapsed for years, and its schedules must not be looked at each second of them. */
const LAPSED_PAUSE_MS = 10 * MINUTE_MS;

export const SCHEDULE_JOB = jobKind("schedule", z.object({ scheduleId: z.string() }));

/** It is one commit, costs nothing and acts on nothing. So it needs no job, and the emergency stop does not hold it. */
const isPlainReminder = ({ action, trigger }: Pick<SchedulePlan, "action" | "trigger">) =>
  action.kind === "notify" && !triggerOf(trigger).look;

function remind(change: Change, schedule: ScheduleRow, { now, zone }: Moment, dueAt: number): void {
  const { id, name, trigger, action, lastRuns } = schedule;
  const isLate = now - dueAt > LATE_MS;
  notify(change, {
    kind: "reminder",
    title: name,
    body: `${action.text}${isLate ? `\nThis was due on ${momentInWords(dueAt, zone)}.` : ""}`,
    urgent: !isLate && triggerOf(trigger).namesTheTime?.(trigger),
  });
  updateSchedule(change, id, {
    lastRuns: withRun(lastRuns, { at: new Date(now).toISOString(), outcome: "told" }),
  });
  change.audit({ type: "decision", action: "schedule.reminded", actor: "system", refs: [id] });
}

async function startScheduleRun(
  change: Change,
  schedule: ScheduleRow,
  startedBy: Starter,
  parentRunId?: string,
) {
  const { id, name, trigger, budgetMicros } = schedule;
  const run = await startRun(change, SCHEDULE_JOB, {
    ...{ startedBy, parentRunId, budgetMicros },
    title: name,
    input: { scheduleId: id },
    origin: ORIGIN_PREFIX + id,
    routine: startedBy === "schedule" && polls(trigger),
  });
  return run.id;
}

async function fireIfDue(change: Change, id: string, now: number): Promise<void> {
  const [schedule, { settings, halt }] = await Promise.all([findSchedule(change, id), readStanding(change)]);
  // Another instance may have been here first.
  if (!schedule?.dueAt || schedule.dueAt.getTime() > now || schedule.openRunId) return;
  const at = { now, zone: settings.timeZone };
  if (isPlainReminder(schedule)) remind(change, schedule, at, schedule.dueAt.getTime());
  else if (halt === "lapsed") return updateSchedule(change, id, { dueAt: new Date(now + LAPSED_PAUSE_MS) });
  else if (halt) return;
  else await startScheduleRun(change, schedule, schedule.trigger.kind === WEBHOOK ? "webhook" : "schedule");
  updateSchedule(change, id, afterFiring(schedule.trigger, at));
}

/** What the emergency stop holds stays due, and runs once when that is lifted. */
export async function fireDueSchedules(runtime: Runtime, now: number): Promise<void> {
  const halts = new Map<string, Halt>();
  await eachApart(await listDueSchedules(runtime.database.db, new Date(now)), async (due) => {
    const user = runtimeFor(runtime, due.userId);
    if (!halts.has(user.userId)) halts.set(user.userId, (await readStanding(user)).halt);
    const halt = halts.get(user.userId);
    if (halt && halt !== "lapsed" && !isPlainReminder(due)) return;
    await user.change((change) => fireIfDue(change, due.id, now));
    runtime.jobs.wake(user.userId);
  });
}

/** Gives the run's id, or null for a plain reminder. */
export async function startNow(
  change: Change,
  schedule: ScheduleRow,
  at: Moment,
  startedBy: Starter,
  parentRunId?: string,
): Promise<string | null> {
  if (schedule.openRunId)
    throw new AppError("conflict", "It is running already. Wait for that run, or cancel it.");
  if (isPlainReminder(schedule)) {
    remind(change, schedule, at, at.now);
    return null;
  }
  await refuseIfHalted(change);
  return startScheduleRun(change, schedule, startedBy, parentRunId);
}

/** Also while it is paused. Its next run stays where it is. */
export async function runNow(
  user: UserRuntime,
  id: string,
  agent?: Author,
): Promise<{ runId: string | null }> {
  const runId = await user.change(async (change) => {
    const [schedule, at] = await Promise.all([requireSchedule(change, id), momentOf(user, change)]);
    await signChange(change, "schedule.run_now", id, agent);
    return startNow(change, schedule, at, agent ? "agent" : "user", agent?.runId);
  });
  user.runtime.jobs.wake(user.userId);
  return { runId };
}
