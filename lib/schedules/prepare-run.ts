import { readCursor, type ScheduleRow } from "@/db/stores/schedules";
import { STAY_SILENT } from "@/engine/schedules/schedule";
import { taskText } from "@/engine/schedules/task-text";
import { momentInWords } from "@/engine/time-zone";
import type { Task } from "@/lib/jobs/job";
import { refuseIfBarred } from "@/lib/members/refusals";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { BRIEFING_TASK, gatherBriefing } from "./briefing";
import { familyOfPlan } from "./check-plan";
import { writeSpendReview } from "./spend-review";
import { triggerOf } from "./triggers";
import type { Sighting } from "./triggers/trigger";
import { momentOf, requireSchedule } from "./views";

/** With neither, the run is silent. */
interface Work {
  task?: Omit<Task, "conversationId">;
  messages?: { body: string; href: string; confidential?: boolean }[];
}

/** All that the rest of a run needs, so that an edit does not reach it halfway. */
export interface Prepared extends Work {
  name: string;
  /** A watch found nothing new. */
  unchanged?: boolean;
  cursor?: unknown;
}

async function workOf(user: UserRuntime, schedule: ScheduleRow, news: Sighting["news"]): Promise<Work> {
  const { id, name, action, slot, tools } = schedule;
  const [at, { redact }] = await Promise.all([momentOf(user), resolveSlots(user.runtime, user)]);
  if (action.kind === "notify") {
    const about = { href: `/schedules#${id}`, confidential: news?.confidential };
    return {
      messages: (news?.items ?? [""]).map((item) => ({ body: redact(`${action.text}\n${item}`), ...about })),
    };
  }
  if (action.kind === "spend_review") {
    const body = await writeSpendReview(user, at.now);
    return body ? { messages: [{ body, href: "/account/spending" }] } : {};
  }
  const records = action.kind === "briefing" ? await gatherBriefing(user, schedule, at) : undefined;
  const materials = [records ?? [], news ?? []].flat();
  if (materials.length === 0 && !action.text) return {};
  const task =
    `${action.kind === "briefing" && materials.length > 0 ? BRIEFING_TASK : ""}\n\n${action.text}`.trim();
  const title = `${name} · ${momentInWords(at.now, at.zone)}`;
  const text = redact(taskText({ task, materials, ...at }));
  const marks = {
    untrusted: materials.length > 0,
    confidential: materials.some((each) => each.confidential),
  };
  return { task: { title, text, slot, tools, declares: [STAY_SILENT], ...marks } };
}

/** Looks, if the schedule is a watch, and works out what there is to do. It calls no model. */
export async function prepareRun(
  user: UserRuntime,
  scheduleId: string,
  signal: AbortSignal,
): Promise<Prepared> {
  const schedule = await requireSchedule(user, scheduleId);
  await refuseIfBarred(user, familyOfPlan(schedule));
  const { name, trigger } = schedule;
  const { look } = triggerOf(trigger);
  const seen = await look?.(trigger, {
    user,
    scheduleId,
    cursor: await readCursor(user, scheduleId),
    signal,
  });
  const work = seen && !seen.news ? { unchanged: true } : await workOf(user, schedule, seen?.news);
  return { name, cursor: seen?.cursor, ...work };
}
