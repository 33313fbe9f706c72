import { and, eq, lte, sql } from "drizzle-orm";
import { memorableOf } from "@/engine/memory/memorable";
import { textOf } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { prepared, preparedInsert } from "../prepared";
import { conversations, entries } from "../schema/conversations";
import { undigestedTurns as queue } from "../schema/engine";
import type { Change, Queries, Scope } from "../scope";
import { answer, asEnded, endedColumns } from "./ended-answers";

const insert = preparedInsert(queue);

export function queueForDigest(change: Change, conversationId: string, answerId: string): void {
  change.write(insert({ userId: change.userId, conversationId, answerId }));
}

export async function usersWithUndigested(db: Queries): Promise<string[]> {
  const rows = await db.selectDistinct({ userId: queue.userId }).from(queue);
  return rows.map(({ userId }) => userId);
}

/** The places in the queue of the user's first and last turn, or undefined if there is none. */
export async function findUndigested({ db, userId }: Scope) {
  const [row] = await db
    .select({ first: sql<string | null>`min(${queue.seq})`, last: sql<string | null>`max(${queue.seq})` })
    .from(queue)
    .where(eq(queue.userId, userId));
  return row?.last ? { first: Number(row.first), last: Number(row.last) } : undefined;
}

const oldest = prepared((db) =>
  db
    .select({
      seq: queue.seq,
      id: queue.answerId,
      conversationId: queue.conversationId,
      endedAt: queue.createdAt,
      outcome: answer.outcome,
      ...endedColumns,
      replaces: sql<string | null>`(
        select e.id from ${entries} e
        where e.conversation_id = answer.conversation_id and e.parent_id = answer.parent_id
          and e.role = 'assistant' and e.created_at < answer.created_at
        order by e.created_at desc limit 1)`,
    })
    .from(queue)
    .innerJoin(conversations, eq(conversations.id, queue.conversationId))
    .leftJoin(answer, and(eq(answer.conversationId, queue.conversationId), eq(answer.id, queue.answerId)))
    .where(and(eq(queue.userId, sql.placeholder("userId")), lte(queue.seq, sql.placeholder("through"))))
    .orderBy(queue.seq)
    .limit(sql.placeholder("limit")),
);

export function dropUndigested(change: Change, through: number): void {
  change.write(change.db.delete(queue).where(and(eq(queue.userId, change.userId), lte(queue.seq, through))));
}

/** Takes the oldest turns out of the queue. They are back in it if the change fails. */
export async function takeUndigested(
  change: Change,
  through: number,
  limit: number,
): Promise<FinishedTurn[]> {
  const rows = await oldest(change.db).execute({ userId: change.userId, through, limit });
  const last = rows.at(-1);
  if (last) dropUndigested(change, last.seq);
  return rows.map(({ id, conversationId, endedAt, outcome, replaces, ...row }) => {
    const ended = asEnded(row);
    return {
      ...{ id, conversationId, replaces },
      parts: row.parts ?? [],
      request: textOf(ended.messages.at(-1)?.parts ?? []),
      outcome: outcome ?? "failed",
      endedAt: endedAt.getTime(),
      memorable: memorableOf(ended),
    };
  });
}
