import { sql } from "drizzle-orm";
import { HISTORY_BOUNDS } from "@/engine/context/history-bounds";
import type { Entry, Summary } from "@/engine/turn/entry";
import { prepared } from "../prepared";
import { conversations, entries } from "../schema/conversations";
import type { Scope } from "../scope";

const { placeholder } = sql;

/** No client's id can hold a slash. */
export const SUMMARY_ID_PREFIX = "summary/";

const summaryOf = (entry: string) =>
  sql`(select s.parts -> 0 from ${entries} s where ${sql.raw(`s.conversation_id = ${entry}.conversation_id and ${entry}.role = 'assistant' and s.id = '${SUMMARY_ID_PREFIX}' || ${entry}.id`)} and s.created_at <= ${placeholder("asOf")})`;
const isKnown = sql`(id = ${placeholder("knownId")} and version = ${placeholder("knownVersion")})`;

// The `limit 1` makes each step an index look-up, whatever the planner believes about the table.
const walk = prepared((db) =>
  db
    .select({
      id: sql<string>`id`,
      role: sql`role`,
      parts: sql`case when summary is null and not ${isKnown} then parts end`,
      outcome: sql`outcome`,
      name: sql<string | null>`name`,
      parentId: sql<string | null>`parent_id`,
      summary: sql<Omit<Summary, "throughId"> | null>`summary`,
      version: sql<string>`version`,
      size: sql<number>`size`,
    })
    .from(sql`(
      with recursive branch as (
        select e.*, ${summaryOf("e")} as summary, c.summaries || ' ' || extract(epoch from c.created_at) as version,
          1 as distance, octet_length(e.parts::text) as size, 0::bigint as bytes
        from ${conversations} c
        join ${entries} e on e.conversation_id = c.id and e.id = coalesce(${placeholder("from")}, c.head_id)
        where c.id = ${placeholder("conversationId")} and c.user_id = ${placeholder("userId")}
        union all
        select parent.*, ${summaryOf("parent")}, version, distance + 1, octet_length(parent.parts::text), bytes + size
        from (select * from branch where summary is null and not ${isKnown}) branch, lateral (
          select * from ${entries} e where e.conversation_id = branch.conversation_id and e.id = branch.parent_id limit 1
        ) parent
        where distance < ${sql.raw(`${HISTORY_BOUNDS.entries} and bytes + size < ${HISTORY_BOUNDS.bytes}`)}
      ) select * from branch
    ) branch`)
    .orderBy(sql`distance desc`),
);

export interface Walked {
  /** Oldest first, each with its size in bytes. */
  entries: (Entry & { size: number })[];
  /** Stands for all that comes before `entries`. */
  summary?: Summary;
  /** The walk ended at the entry that the caller already has, and `entries` follow it. */
  metKnown: boolean;
  /** It ended at a bound, with earlier entries unread. */
  hasEarlier: boolean;
  /** Changes whenever a summary is added. */
  version: string;
}

/**
 * From the entry `from` (else the head) back to the nearest summary, or to `known` if no summary has been added since.
 * Summaries that were written after `asOf` are passed over.
 */
export async function walkHistory(
  { db, userId }: Scope,
  conversationId: string,
  {
    from,
    known,
    asOf = "infinity",
  }: { from?: string; asOf?: string; known?: { id: string; version: string } },
): Promise<Walked | undefined> {
  const given = { from: from ?? null, knownId: known?.id ?? "", knownVersion: known?.version ?? "" };
  const rows = await walk(db).execute({ userId, conversationId, asOf, ...given });
  const [oldest] = rows;
  if (!oldest) return undefined;
  const { id, summary, version, parts, parentId } = oldest;
  return {
    entries: rows.flatMap(({ id, role, parts, outcome, size, name }) =>
      parts ? { id, role, parts, outcome, size, ...(name && { name }) } : [],
    ) as Walked["entries"],
    summary: summary ? { throughId: id, text: summary.text, untrusted: summary.untrusted } : undefined,
    metKnown: !parts && !summary,
    hasEarlier: Boolean(parts && parentId),
    version,
  };
}
