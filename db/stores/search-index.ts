import { and, eq, sql } from "drizzle-orm";
import { insertMany } from "../insert-many";
import { prepared, preparedWrite } from "../prepared";
import { conversations } from "../schema/conversations";
import { searchPassages, searchPostings, searchTotals } from "../schema/search";
import type { Change, Scope } from "../scope";

const { placeholder } = sql;

export type Passage = Omit<typeof searchPassages.$inferSelect, "userId">;
export type Totals = Omit<typeof searchTotals.$inferSelect, "userId">;

const totals = prepared((db) =>
  db
    .select()
    .from(searchTotals)
    .where(eq(searchTotals.userId, placeholder("userId"))),
);

export async function readTotals({ db, userId }: Scope): Promise<Totals> {
  const [row] = await totals(db).execute({ userId });
  return row ?? { passages: 0, length: 0, threads: 0, added: 0 };
}

const putTotals = preparedWrite((db, row: typeof searchTotals.$inferInsert) =>
  db.insert(searchTotals).values(row).onConflictDoUpdate({ target: searchTotals.userId, set: row }),
);

export function saveTotals(change: Change, { passages, length, threads, added }: Totals): void {
  change.write(putTotals({ userId: change.userId, passages, length, threads, added }));
}

const nextIn = (thread: unknown) => sql<number>`coalesce((
  select max(position) + 1 from ${searchPassages} p where p.user_id = ${placeholder("userId")} and p.thread = ${thread}), 0)`;

const threads = prepared((db) =>
  db
    .select({
      id: conversations.id,
      thread: sql<number | null>`known.thread`,
      next: nextIn(sql`known.thread`),
    })
    .from(conversations)
    .leftJoinLateral(
      sql`(select thread from ${searchPassages} p where p.conversation_id = ${conversations}.id
        order by p.conversation_id, p.message_id limit 1) known`,
      sql`true`,
    )
    .where(
      and(
        sql`${conversations.id} = any(${placeholder("ids")})`,
        // Joined to nothing, so that the planner goes by the ids and not through all of a user's conversations.
        sql`${conversations.userId} || '' = ${placeholder("userId")}`,
        eq(conversations.private, false),
      ),
    ),
);

/** Of the conversations that may be indexed: the thread, if it has one yet, and its next position. */
export const readThreads = ({ db, userId }: Scope, ids: readonly string[]) =>
  threads(db).execute({ userId, ids });

const nextFact = prepared((db) => db.select({ next: nextIn(placeholder("thread")) }).from(sql`(select) one`));

export async function readNextPosition({ db, userId }: Scope, thread: number): Promise<number> {
  return (await nextFact(db).execute({ userId, thread }))[0]?.next ?? 0;
}

const indexed = prepared((db) =>
  db.select({ at: sql<number>`(wanted.at - 1)::int` }).from(
    sql`unnest(${placeholder("conversationIds")}::text[], ${placeholder("messageIds")}::text[])
        with ordinality wanted (conversation_id, message_id, at), lateral (
          select from ${searchPassages} p where p.conversation_id = wanted.conversation_id
          and p.message_id = wanted.message_id limit 1) known`,
  ),
);

/** Which of these messages are in the index, by their places in the list. */
export async function findIndexed(
  { db }: Scope,
  messages: readonly { conversationId: string; messageId: string }[],
): Promise<Set<number>> {
  const rows = await indexed(db).execute({
    conversationIds: messages.map(({ conversationId }) => conversationId),
    messageIds: messages.map(({ messageId }) => messageId),
  });
  return new Set(rows.map(({ at }) => at));
}

export function insertPassages(change: Change, passages: readonly Passage[]): void {
  insertMany(change, searchPassages, passages);
}

/** All lists travel as one run of bytes, which the database cuts up: an array of them would be twice the size, in hex. */
function putPostings(
  change: Change,
  block: number,
  lists: ReadonlyMap<string, number[]>,
  merged: string,
): void {
  const all = Buffer.allocUnsafe([...lists.values()].reduce((sum, list) => sum + list.length, 0));
  const cuts = { starts: [] as number[], sizes: [] as number[] };
  let start = 0;
  for (const list of lists.values()) {
    all.set(list, start);
    cuts.starts.push(start + 1);
    cuts.sizes.push(list.length);
    start += list.length;
  }
  const text = `insert into search_postings as known (user_id, term, block, postings)
    select $1, term, $2, substring($3::bytea from start for size)
    from unnest($4::text[], $5::int[], $6::int[]) cut (term, start, size)
    on conflict (user_id, term, block) do update set postings = ${merged}`;
  const params = [change.userId, block, all, [...lists.keys()], cuts.starts, cuts.sizes];
  change.write({ toSQL: () => ({ sql: text, params }) });
}

export function appendPostings(change: Change, block: number, lists: ReadonlyMap<string, number[]>): void {
  putPostings(change, block, lists, "known.postings || excluded.postings");
}

const inBlock = ({ userId }: Scope, block: number, terms: readonly string[]) =>
  and(
    eq(searchPostings.userId, userId),
    sql`${searchPostings.term} = any(${sql.param(terms)}::text[])`,
    eq(searchPostings.block, block),
  );

export function readBlock(scope: Scope, block: number, terms: readonly string[]) {
  const { term, postings } = searchPostings;
  return scope.db
    .select({ term, postings })
    .from(searchPostings)
    .where(inBlock(scope, block, terms));
}

/** A term whose list is empty loses its row, and with it the last trace of the word. */
export function replacePostings(change: Change, block: number, lists: ReadonlyMap<string, number[]>): void {
  const emptied = [...lists].flatMap(([term, list]) => (list.length === 0 ? term : []));
  change.write(change.db.delete(searchPostings).where(inBlock(change, block, emptied)));
  putPostings(change, block, new Map([...lists].filter(([, list]) => list.length > 0)), "excluded.postings");
}

export type Selection =
  { factIds: readonly string[] } | { conversationId: string; messageIds?: readonly string[] };

function selected(selection: Selection) {
  const { factId, conversationId, messageId } = searchPassages;
  if ("factIds" in selection) return sql`${factId} = any(${sql.param(selection.factIds)}::text[])`;
  const { messageIds } = selection;
  return and(
    eq(conversationId, selection.conversationId),
    messageIds && sql`${messageId} = any(${sql.param(messageIds)}::text[])`,
  );
}

/** Deletes up to `limit` passages, and hands them back. */
export function takePassages(
  { db, userId }: Change,
  selection: Selection,
  limit: number,
): Promise<Passage[]> {
  const some = db
    .select({ row: sql`ctid` })
    .from(searchPassages)
    .where(and(selected(selection), sql`${searchPassages.userId} || '' = ${userId}`))
    .limit(limit);
  return db.delete(searchPassages).where(sql`ctid = any(array(${some}))`).returning();
}

export function markOutdated(change: Change, selection: Selection): void {
  const own = and(selected(selection), eq(searchPassages.userId, change.userId));
  change.write(change.db.update(searchPassages).set({ outdated: true }).where(own));
}
