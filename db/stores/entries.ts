import { and, desc, eq, sql } from "drizzle-orm";
import type { AnswerEntry, Entry, FilePart } from "@/engine/turn/entry";
import { prepared, preparedInsert, preparedWrite } from "../prepared";
import { conversations, entries, toolOutputs } from "../schema/conversations";
import type { Change, Scope } from "../scope";

const { placeholder } = sql;

const byId = prepared((db) =>
  db
    .select()
    .from(entries)
    .where(
      and(
        eq(entries.conversationId, placeholder("conversationId")),
        eq(entries.id, placeholder("id")),
        eq(entries.userId, placeholder("userId")),
      ),
    ),
);

export async function findEntry({ db, userId }: Scope, conversationId: string, id: string) {
  const [entry] = await byId(db).execute({ userId, conversationId, id });
  return entry as
    | (Entry & Pick<typeof entries.$inferSelect, "answerId" | "parentId" | "createdAt">)
    | undefined;
}

// The `limit 1` makes each step an index look-up, whatever the planner believes about the table.
const branch = prepared((db) =>
  db
    .select({
      id: sql`id`,
      role: sql`role`,
      parts: sql`parts`,
      outcome: sql`outcome`,
      name: sql`name`,
      parentId: sql`parent_id`,
    })
    .from(sql`(
      with recursive branch as (
        select e.*, 1 as distance from ${conversations} c
        join ${entries} e on e.conversation_id = c.id and e.id = coalesce(${placeholder("from")}, c.head_id)
        where c.id = ${placeholder("conversationId")} and c.user_id = ${placeholder("userId")}
        union all
        select parent.*, distance + 1 from branch, lateral (
          select * from ${entries} e where e.conversation_id = branch.conversation_id and e.id = branch.parent_id limit 1
        ) parent
        where distance < ${placeholder("limit")}
      ) select * from branch
    ) branch`)
    .orderBy(sql`distance desc`),
);

/** The entry `from` (else the conversation's head) and its ancestors, oldest first, at most `limit` of them. */
export async function readBranch(
  { db, userId }: Scope,
  conversationId: string,
  page: { from?: string; limit?: number },
): Promise<{ entries: Entry[]; hasEarlier: boolean }> {
  const { from = null, limit = 2 ** 31 - 1 } = page;
  const rows = await branch(db).execute({ userId, conversationId, from, limit });
  return { entries: rows as Entry[], hasEarlier: Boolean(rows[0]?.parentId) };
}

const insert = preparedInsert(entries);

export function insertEntry(
  change: Change,
  entry: Entry & { conversationId: string; parentId: string | null; answerId?: string },
): void {
  change.write(insert({ ...entry, userId: change.userId }));
}

const answeredBy = ({ userId }: Scope, conversationId: string, turnId: string) =>
  and(eq(entries.conversationId, conversationId), eq(entries.userId, userId), eq(entries.answerId, turnId));

/** The user's messages that one turn is to answer, oldest first. */
export async function listMessagesFor(
  scope: Scope,
  conversationId: string,
  turnId: string,
): Promise<Entry[]> {
  const rows = await scope.db
    .select()
    .from(entries)
    .where(answeredBy(scope, conversationId, turnId))
    .orderBy(entries.createdAt);
  return rows as Entry[];
}

export function removeMessagesFor(change: Change, conversationId: string, turnId: string): void {
  change.write(change.db.delete(entries).where(answeredBy(change, conversationId, turnId)));
}

type Answer = Omit<AnswerEntry, "role"> & { conversationId: string };

const setAnswer = preparedWrite(
  (db, { conversationId, id, userId, parts, outcome }: Answer & { userId: string }) =>
    db
      .update(entries)
      .set({ parts, outcome })
      .where(and(eq(entries.conversationId, conversationId), eq(entries.id, id), eq(entries.userId, userId))),
);

export function saveAnswer(change: Change, answer: Answer): void {
  change.write(setAnswer({ ...answer, userId: change.userId }));
}

export function saveToolOutput(
  change: Change,
  output: Omit<typeof toolOutputs.$inferInsert, "userId">,
): void {
  change.write(
    change.db
      .insert(toolOutputs)
      .values({ ...output, userId: change.userId })
      .onConflictDoUpdate({
        target: [toolOutputs.conversationId, toolOutputs.id, toolOutputs.answerId],
        set: output,
      }),
  );
}

export async function findToolOutput(
  { db, userId }: Scope,
  conversationId: string,
  id: string,
  answerId = "",
) {
  const [output] = await db
    .select({ text: toolOutputs.text, untrusted: toolOutputs.untrusted, fetched: toolOutputs.fetched })
    .from(toolOutputs)
    .where(
      and(
        eq(toolOutputs.conversationId, conversationId),
        eq(toolOutputs.id, id),
        eq(toolOutputs.userId, userId),
      ),
    )
    .orderBy(desc(eq(toolOutputs.answerId, answerId)), toolOutputs.answerId)
    .limit(1);
  return output;
}

/** Those named, or all that the conversation has so far. */
export function markForgotten(change: Change, conversationId: string, ids?: readonly string[]): void {
  const named = ids && sql`${entries.id} = any(${sql.param(ids)}::text[])`;
  const own = and(eq(entries.conversationId, conversationId), eq(entries.userId, change.userId), named);
  change.write(change.db.update(entries).set({ forgotten: true }).where(own));
}

export async function listForgotten({ db, userId }: Scope, conversationId: string): Promise<Set<string>> {
  const rows = await db
    .select({ id: entries.id })
    .from(entries)
    .where(
      and(
        eq(entries.conversationId, conversationId),
        eq(entries.userId, userId),
        eq(entries.forgotten, true),
      ),
    );
  return new Set(rows.map(({ id }) => id));
}

/** The files of a conversation's messages, on every branch, oldest first. */
export async function listAttached({ db, userId }: Scope, conversationId: string): Promise<FilePart[]> {
  const rows = await db
    .select({ part: sql<FilePart>`part` })
    .from(entries)
    .crossJoinLateral(sql`json_array_elements(${entries.parts}) part`)
    .where(
      and(
        eq(entries.conversationId, conversationId),
        eq(entries.userId, userId),
        eq(entries.role, "user"),
        sql`part ->> 'type' = 'file'`,
      ),
    )
    .orderBy(entries.createdAt);
  return rows.map(({ part }) => part);
}
