import type { Scope } from "@/db/scope";
import { groupSpend, totalSpend } from "@/db/stores/spend";
import { addDays, dayOf } from "@/engine/calendar";
import { reviewWeek } from "@/engine/schedules/review-week";
import { causeInWords, reportSpend } from "@/lib/spend/report-spend";

/** Of the seven UTC days that end with today. Undefined if there was no call in them. */
export async function writeSpendReview(scope: Scope, now: number): Promise<string | undefined> {
  const until = addDays(dayOf(now), 1);
  const week = { from: addDays(until, -7), until };
  const [total, before, models, causes, month] = await Promise.all([
    totalSpend(scope, week),
    totalSpend(scope, { from: addDays(until, -14), until: week.from }),
    groupSpend(scope, week, "model", 3),
    groupSpend(scope, week, "cause", 3),
    reportSpend(scope),
  ]);
  if (total.calls === 0) return undefined;
  const purposes = causes.map((group) => ({ ...group, label: causeInWords(group.key) }));
  return reviewWeek({ total, before, models, purposes, month });
}
