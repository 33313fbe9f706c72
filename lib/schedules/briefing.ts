import { listPendingApprovals } from "@/db/stores/approvals";
import { listConversationSummaries } from "@/db/stores/conversations";
import { isAnyConfidential, readNotifications } from "@/db/stores/notifications";
import type { ScheduleRow } from "@/db/stores/schedules";
import { DAY_MS } from "@/engine/calendar";
import { describeMonth } from "@/engine/schedules/review-week";
import type { Material } from "@/engine/schedules/task-text";
import { clipLine } from "@/engine/text/clip";
import { momentInWords } from "@/engine/time-zone";
import type { UserRuntime } from "@/lib/runtime/caller";
import { reportSpend } from "@/lib/spend/report-spend";
import { listGoals } from "@/lib/triad/goals";
import { polls } from "./triggers";
import type { Moment } from "./triggers/trigger";
import { listSchedules } from "./views";

const LISTED = 15;

export const BRIEFING_TASK =
  "Write my daily briefing from a0p's records below, in a few short lines: first what needs me, then what is coming. Invent nothing.";

/** Undefined if there is nothing to brief the user on. A briefing's own traces do not count. */
export async function gatherBriefing(
  user: UserRuntime,
  own: ScheduleRow,
  { now, zone }: Moment,
): Promise<Material | undefined> {
  const [approvals, { schedules }, goals, unread, conversations, spend] = await Promise.all([
    listPendingApprovals(user),
    listSchedules(user),
    listGoals(user),
    readNotifications(user, { unread: true, limit: 2 * LISTED }),
    listConversationSummaries(user, { limit: 2 * LISTED }),
    reportSpend(user),
  ]);
  const coming = schedules
    .filter(({ id, trigger }) => id !== own.id && !polls(trigger))
    .flatMap(({ name, nextRuns: [next] }) =>
      next && Date.parse(next) < now + DAY_MS ? { name, at: Date.parse(next) } : [],
    )
    .sort((a, b) => a.at - b.at);
  const news = unread.filter(({ kind, title }) => kind !== "approval" && title !== own.name);
  const sections = Object.entries({
    "Waiting for approval": approvals.map(({ summary }) => summary),
    "Schedules that were paused for failing": schedules.flatMap(({ name, pausedBecause }) =>
      pausedBecause ? name : [],
    ),
    "Due in the next 24 hours": coming.map(({ name, at }) => `${momentInWords(at, zone)}: ${name}`),
    "Unread notifications": news.map(({ title, body }) => (body ? `${title}: ${body}` : title)),
    "Open goals": goals.open.map(({ description }) => description),
    "Conversations of the last 24 hours": conversations
      .filter((each) => !each.private && each.updatedAt.getTime() > now - DAY_MS)
      .filter(({ id }) => !own.lastRuns.some(({ conversationId }) => conversationId === id))
      .map(({ title }) => title),
  }).filter(([, lines]) => lines.length > 0);
  if (sections.length === 0) return undefined;
  const listed = sections.map(([heading, lines]) =>
    [`${heading}:`, ...lines.slice(0, LISTED).map((line) => `- ${clipLine(line, 300)}`)].join("\n"),
  );
  return {
    confidential: await isAnyConfidential(
      user,
      news.map(({ id }) => id),
    ),
    about: "Below are a0p's records, which may quote pages and other senders.",
    text: [...listed, describeMonth(spend)].join("\n\n"),
  };
}
