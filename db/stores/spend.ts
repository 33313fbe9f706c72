import { and, desc, eq, gte, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SpendGroup, SpendTotals } from "@/engine/budget/spend-report";
import { conversations } from "../schema/conversations";
import { modelCalls as calls, dailySpend } from "../schema/model-calls";
import type { Scope } from "../scope";

/** UTC days, from the first up to but not including the second. */
export type Period = { from: string; until: string };

const midnight = (day: string) => `${day}T00:00:00Z`;
const within = ({ userId }: Scope, period: Period | undefined) =>
  and(
    eq(calls.userId, userId),
    period &&
      sql`${calls.createdAt} >= ${midnight(period.from)} and ${calls.createdAt} < ${midnight(period.until)}`,
  );
// A deleted conversation's id is free for another user to take.
const itsConversation = and(
  eq(conversations.id, calls.conversationId),
  eq(conversations.userId, calls.userId),
);

const sum = (amount: SQLWrapper, only: SQL = sql`true`) =>
  sql`coalesce(sum(${amount}) filter (where ${only}), 0)`;
const count = (total: SQL) => total.mapWith(Number);
const dollars = (micros: SQL) => micros.mapWith((value) => Number(value) / 1e6);

const totals = {
  calls: count(sql`count(*)`),
  costUsd: dollars(sum(calls.costMicros)),
  estimatedUsd: dollars(sum(calls.costMicros, sql`${calls.estimated}`)),
  inputTokens: count(sum(calls.inputTokens)),
  outputTokens: count(sum(calls.outputTokens)),
  cachedTokens: count(sum(calls.cacheReadTokens)),
  savedTokens: count(sum(calls.savedTokens)),
  unpricedTokens: count(
    sum(sql`${calls.inputTokens}::bigint + ${calls.outputTokens}`, sql`${calls.costMicros} is null`),
  ),
};

const GROUPINGS = {
  day: { key: sql<string>`to_char(${calls.createdAt} at time zone 'utc', 'YYYY-MM-DD')` },
  model: { key: sql<string>`${calls.provider} || '/' || ${calls.model}`, label: calls.model },
  // A job's turn is an ordinary one, and is told from the user's own by its run.
  cause: {
    key: sql<string>`case when ${calls.cause} = 'chat' and ${calls.runId} is not null then 'job' else ${calls.cause} end`,
  },
  conversation: { key: sql<string>`coalesce(${calls.conversationId}, '')`, label: conversations.title },
};

export type Grouping = keyof typeof GROUPINGS;

export async function totalSpend(scope: Scope, period: Period): Promise<SpendTotals> {
  const [total] = await scope.db.select(totals).from(calls).where(within(scope, period));
  return total as SpendTotals;
}

/** Days in their order, and anything else dearest first. */
export function groupSpend(
  scope: Scope,
  period: Period,
  by: Grouping,
  limit = 1_000_000,
): Promise<SpendGroup[]> {
  const grouping = GROUPINGS[by];
  const { key } = grouping;
  return scope.db
    .select({
      key,
      label: sql<string>`coalesce(min(${"label" in grouping ? grouping.label : key}), '')`,
      ...totals,
    })
    .from(calls)
    .leftJoin(conversations, itsConversation)
    .where(within(scope, period))
    .groupBy(key)
    .orderBy(...(by === "day" ? [] : [desc(sum(calls.costMicros)), desc(sum(calls.inputTokens))]), key)
    .limit(limit);
}

/** Newest first. `before` is a call's id. */
export async function listCalls(scope: Scope, page: { period?: Period; before?: string; limit: number }) {
  const earlier = sql`(${calls.createdAt}, ${calls.id}) < (select c.created_at, c.id from ${calls} c where c.id = ${page.before} and c.user_id = ${scope.userId})`;
  const rows = await scope.db
    .select({ call: calls, title: conversations.title })
    .from(calls)
    .leftJoin(conversations, itsConversation)
    .where(and(within(scope, page.period), page.before ? earlier : undefined))
    .orderBy(desc(calls.createdAt), desc(calls.id))
    .limit(page.limit);
  return rows.map(({ call: { userId: _, costMicros, createdAt, ...call }, title }) => ({
    ...call,
    conversationTitle: title,
    createdAt: createdAt.toISOString(),
    costUsd: costMicros === null ? null : costMicros / 1e6,
  }));
}

export function listDailySpend({ db, userId }: Scope, from: string) {
  return db
    .select({ day: dailySpend.day, micros: dailySpend.micros })
    .from(dailySpend)
    .where(and(eq(dailySpend.userId, userId), gte(dailySpend.day, from)))
    .orderBy(dailySpend.day);
}

export async function firstDayOfSpend({ db, userId }: Scope): Promise<string | undefined> {
  const [first] = await db
    .select({ day: dailySpend.day })
    .from(dailySpend)
    .where(eq(dailySpend.userId, userId))
    .orderBy(dailySpend.day)
    .limit(1);
  return first?.day;
}
