import { readCursor, type ScheduleRow } from "@/db/stores/schedules";
import type { NotificationDraft } from "@/engine/notifications/notification";
import { STAY_SILENT } from "@/engine/schedules/schedule";
import { taskText } from "@/engine/schedules/task-text";
import { momentInWords } from "@/engine/time-zone";
import type { Task } from "@/lib/jobs/job";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { BRIEFING_TASK, gatherBriefing } from "./briefing";
import { writeSpendReview } from "./spend-review";
import { triggerOf } from "./triggers";
import type { Sighting } from "./triggers/trigger";
import { momentOf, requireSchedule } from "./views";

/** All that the rest of a run needs, so that an edit does not reach it halfway. With neither task nor message, it is silent. */
export interface Prepared {
  name: string;
  /** A watch found nothing new. */
  unchanged?: boolean;
  cursor?: unknown;
  task?: Omit<Task, "conversationId">;
  message?: Pick<NotificationDraft, "body" | "href">;
}

async function workOf(
  user: UserRuntime,
  schedule: ScheduleRow,
  news: Sighting["news"],
): Promise<Pick<Prepared, "task" | "message">> {
  const { id, name, action, slot, tools } = schedule;
  const at = await momentOf(user);
  if (action.kind === "notify")
    return { message: { body: `${action.text}\n${news?.brief ?? ""}`, href: `/schedules#${id}` } };
  if (action.kind === "spend_review") {
    const body = await writeSpendReview(user, at.now);
    return body ? { message: { body, href: "/account/spending" } } : {};
  }
  const records = action.kind === "briefing" ? await gatherBriefing(user, schedule, at) : undefined;
  if (!records && !action.text) return {};
  const materials = [records ?? [], news ?? []].flat();
  const task = `${records ? BRIEFING_TASK : ""}\n\n${action.text}`.trim();
  const title = `${name} · ${momentInWords(at.now, at.zone)}`;
  const text = taskText({ task, materials, ...at });
  return { task: { title, text, slot, tools, declares: [STAY_SILENT], untrusted: materials.length > 0 } };
}

/** Looks, if the schedule is a watch, and works out what there is to do. It calls no model. */
export async function prepareRun(
  user: UserRuntime,
  scheduleId: string,
  signal: AbortSignal,
): Promise<Prepared> {
  const schedule = await requireSchedule(user, scheduleId);
  const { name, trigger } = schedule;
  const { look } = triggerOf(trigger);
  const seen =
    look && (await look(trigger, { user, scheduleId, cursor: await readCursor(user, scheduleId), signal }));
  const work = seen && !seen.news ? { unchanged: true } : await workOf(user, schedule, seen?.news);
  const { redact } = await resolveSlots(user.runtime, user);
  const { task, message, unchanged }: Omit<Prepared, "name"> = work;
  return {
    ...{ name, unchanged, cursor: seen?.cursor },
    task: task && { ...task, text: redact(task.text) },
    message: message && { ...message, body: redact(message.body ?? "") },
  };
}
