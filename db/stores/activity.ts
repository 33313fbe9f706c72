import { and, count, desc, eq, gt, sql } from "drizzle-orm";
import { conversations } from "../schema/conversations";
import { modelCalls as calls } from "../schema/model-calls";
import { turns } from "../schema/turns";
import type { Scope } from "../scope";

/** Model calls in each of the last `hours` hours, oldest first. */
export async function countCallsByHour({ db, userId }: Scope, hours: number) {
  const hoursAgo = sql<number>`greatest(floor(extract(epoch from now() - ${calls.createdAt}) / 3600), 0)::int`;
  const rows = await db
    .select({
      hoursAgo,
      calls: count(),
      failed: count(sql`case when ${calls.outcome} = 'failed' then 1 end`),
    })
    .from(calls)
    .where(and(eq(calls.userId, userId), gt(calls.createdAt, sql`now() - make_interval(hours => ${hours})`)))
    .groupBy(hoursAgo);
  return Array.from({ length: hours }, (_, at) => {
    const { calls = 0, failed = 0 } = rows.find((row) => row.hoursAgo === hours - 1 - at) ?? {};
    return { calls, failed };
  });
}

/** Newest first. */
export function listTurnsAtWork({ db, userId }: Scope) {
  const { id, conversationId, status } = turns;
  return db
    .select({ id, conversationId, status, title: conversations.title })
    .from(turns)
    .innerJoin(conversations, eq(conversations.id, conversationId))
    .where(eq(turns.userId, userId))
    .orderBy(desc(turns.createdAt));
}
