import { and, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { ItemRef } from "@/engine/search/item";
import { type Place, POSTING_BYTES } from "@/engine/search/postings";
import type { TermRange } from "@/engine/search/query";
import type { PostingList } from "@/engine/search/weigh-terms";
import { prepared } from "../prepared";
import { facts } from "../schema/facts";
import { searchPassages as passages, searchPostings } from "../schema/search";
import type { Queries, Scope } from "../scope";
import { rememberedTitle } from "./remembered-title";

const { placeholder } = sql;

/** What is read of a range, newest first. This is what keeps a search's time from growing with the index. */
const MOST: Record<TermRange["kind"], { postings: number; rows: number }> = {
  term: { postings: 2000, rows: 100_000 },
  relative: { postings: 300, rows: 60 },
  speaker: { postings: 0, rows: 1 },
  days: { postings: 4000, rows: 400 },
};

const lists = prepared((db) =>
  db
    .select({
      at: sql<number>`(wanted.at - 1)::int`,
      term: sql<string>`list.term`,
      bytes: sql<number>`list.bytes`,
      postings: sql<Buffer | null>`list.postings`,
    })
    .from(sql`unnest(${placeholder("from")}::text[], ${placeholder("to")}::text[], ${placeholder("bytes")}::int[],
      ${placeholder("rows")}::int[]) with ordinality wanted (first, last, bytes, rows, at), lateral (
        select term, sum(size)::int as bytes, string_agg(postings, '' order by so_far) filter (where so_far - size < wanted.bytes) as postings
        from (
          select term, postings, length(postings) as size,
            sum(length(postings)) over (order by term desc, block desc rows unbounded preceding) as so_far
          from ${searchPostings} where user_id = ${placeholder("userId")} and term between wanted.first and wanted.last
          order by term desc, block desc limit wanted.rows
        ) block group by term
      ) list`),
);

export async function readPostingLists(
  { db, userId }: Scope,
  ranges: readonly TermRange[],
): Promise<PostingList[]> {
  const rows = await lists(db).execute({
    userId,
    from: ranges.map(({ from }) => from),
    to: ranges.map(({ to }) => to),
    bytes: ranges.map(({ kind }) => MOST[kind].postings * POSTING_BYTES),
    rows: ranges.map(({ kind }) => MOST[kind].rows),
  });
  return rows.map(({ at, term, bytes, postings }) => ({
    range: ranges[at] as TermRange,
    term,
    passages: bytes / POSTING_BYTES,
    postings: postings ?? new Uint8Array(),
  }));
}

const { userId: _userId, block: _block, ...columns } = getTableColumns(passages);
const ofFact = (column: unknown) =>
  sql`(select ${column} from ${facts} where ${facts}.id = ${passages}.fact_id)`;
const source = sql<string | null>`coalesce(${passages}.conversation_id, ${ofFact(sql`conversation_id`)})`;

/** A fact is given with the answer that saved it. */
const selectPassages = (db: Queries) =>
  db
    .select({
      ...columns,
      conversationId: source,
      messageId: sql<string | null>`coalesce(${passages}.message_id, ${ofFact(sql`answer_id`)})`,
      title: rememberedTitle(source),
    })
    .from(passages);

export type FoundPassage = Awaited<ReturnType<typeof selectPassages>>[number];

/** By their rows' addresses, so that each is an index look-up, whatever the planner believes about the table. */
const among = (wanted: SQL, matches: SQL) =>
  sql`ctid = any(array(select found.ctid from ${wanted}, lateral (
    select ctid from ${passages} p where ${matches} limit 1) found))`;

const byPlaces = prepared((db) =>
  selectPassages(db).where(
    among(
      sql`unnest(${placeholder("threads")}::int[], ${placeholder("positions")}::int[]) w (thread, position)`,
      sql`p.user_id = ${placeholder("userId")} and p.thread = w.thread and p.position = w.position`,
    ),
  ),
);

export function readPassagesAt({ db, userId }: Scope, places: readonly Place[]): Promise<FoundPassage[]> {
  return byPlaces(db).execute({
    userId,
    threads: places.map(({ thread }) => thread),
    positions: places.map(({ position }) => position),
  });
}

/** Those that still exist. */
export function readPassagesNamed({ db, userId }: Scope, refs: readonly ItemRef[]): Promise<FoundPassage[]> {
  return selectPassages(db).where(
    among(
      sql`json_to_recordset(${JSON.stringify(refs)}) w ("factId" text, "conversationId" text, "messageId" text, passage int)`,
      sql`p.user_id || '' = ${userId} and (p.fact_id = w."factId"
        or p.conversation_id = w."conversationId" and p.message_id = w."messageId" and p.passage = w.passage)`,
    ),
  );
}

const SCANNED = 20_000;

/** For a query without a term, such as "to be or not": it is looked for letter by letter in the newest conversations. */
export function scanPassages({ db, userId }: Scope, text: string, limit: number): Promise<FoundPassage[]> {
  const newest = db
    .select({ row: sql`ctid` })
    .from(passages)
    .where(eq(passages.userId, userId))
    .orderBy(desc(passages.thread), desc(passages.position))
    .limit(SCANNED);
  return selectPassages(db)
    .where(and(sql`ctid = any(array(${newest}))`, sql`strpos(lower(${passages.text}), lower(${text})) > 0`))
    .orderBy(sql`length(${passages.text})`, desc(passages.at))
    .limit(limit);
}
