import type { Change } from "@/db/scope";
import { readSchedules, updateSchedule } from "@/db/stores/schedules";
import type { TriggerSpec } from "@/engine/schedules/schedule";
import { triggerOf } from "./triggers";
import type { Moment } from "./triggers/trigger";

const asDate = (instant: number | undefined) => (instant === undefined ? null : new Date(instant));

export const firstDue = (trigger: TriggerSpec, at: Moment) => asDate(triggerOf(trigger).first?.(trigger, at));

/** From now and not from when it was due, so that however many runs were missed, one makes up for them. */
export function afterFiring(trigger: TriggerSpec, at: Moment) {
  const { first, next } = triggerOf(trigger);
  const dueAt = asDate(next?.(trigger, at));
  return { dueAt, status: first && !dueAt ? ("done" as const) : ("active" as const) };
}

/** For when the user's time zone changes. What is due already stays so. */
export async function retimeSchedules(change: Change, at: Moment): Promise<void> {
  for (const { id, trigger, dueAt } of await readSchedules(change))
    if (dueAt && dueAt.getTime() > at.now && triggerOf(trigger).first)
      updateSchedule(change, id, { dueAt: firstDue(trigger, at) });
}
