import { and, eq, isNotNull, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Ended } from "@/engine/memory/memorable";
import type { AnswerPart } from "@/engine/turn/entry";
import { conversations, entries } from "../schema/conversations";
import type { Change, Queries, Scope } from "../scope";

export const answer = alias(entries, "answer");

/** What `memorableOf` needs, for a query that has joined `answer` and its conversation. */
export const endedColumns = {
  parts: sql<AnswerPart[] | null>`answer.parts`,
  messages: sql<Ended["messages"] | null>`(
    with recursive asked as (
      select answer.parent_id, answer.id, answer.parts, answer.forgotten, 0 as distance
      union all
      select earlier.*, distance + 1 from asked, lateral (
        select e.parent_id, e.id, e.parts, e.forgotten from ${entries} e
        where e.conversation_id = answer.conversation_id and e.id = asked.parent_id and e.role = 'user' limit 1) earlier
    ) select json_agg(json_build_object('id', id, 'role', 'user', 'parts', parts, 'forgotten', forgotten) order by distance desc)
    from asked where distance > 0)`,
  forgotten: answer.forgotten,
  conversation: { private: conversations.private, marked: conversations.marked },
};

export const asEnded = (
  row: Pick<Ended, "conversation" | "forgotten"> & {
    parts: AnswerPart[] | null;
    messages: Ended["messages"] | null;
  },
): Ended => ({
  conversation: row.conversation,
  forgotten: row.forgotten,
  parts: row.parts ?? [],
  messages: row.messages ?? [],
});

/** A page of a conversation's ended answers, on every branch, oldest first. */
export function listEndedAnswers(
  { db, userId }: Scope,
  conversationId: string,
  offset: number,
  limit: number,
) {
  const page = db
    .select({ id: entries.id })
    .from(entries)
    .where(
      and(
        eq(entries.conversationId, conversationId),
        eq(entries.role, "assistant"),
        isNotNull(entries.outcome),
      ),
    )
    .orderBy(entries.createdAt, entries.id)
    .offset(offset)
    .limit(limit);
  return db
    .select({ id: answer.id, createdAt: answer.createdAt, ...endedColumns })
    .from(answer)
    .innerJoin(conversations, eq(conversations.id, answer.conversationId))
    .where(
      and(
        eq(answer.conversationId, conversationId),
        eq(answer.userId, userId),
        sql`answer.id = any(array(${page}))`,
      ),
    )
    .orderBy(answer.createdAt, answer.id);
}

export function listUnindexed(db: Queries, limit: number) {
  return db
    .select({ id: conversations.id, userId: conversations.userId })
    .from(conversations)
    .where(sql`not ${conversations.indexed}`)
    .limit(limit);
}

export function markIndexed(change: Change, id: string): void {
  const own = and(eq(conversations.id, id), eq(conversations.userId, change.userId));
  change.write(change.db.update(conversations).set({ indexed: true }).where(own));
}
