import { and, eq, sql } from "drizzle-orm";
import { insertMany } from "../insert-many";
import { prepared, preparedInsert, preparedWrite } from "../prepared";
import { conversations, entries } from "../schema/conversations";
import { conversationOrigins, importConversations } from "../schema/imports";
import type { Change, Scope } from "../scope";

const { placeholder } = sql;
const { conversationId, first, last } = conversationOrigins;

type Origin = typeof conversationOrigins.$inferSelect;
type Meeting = typeof importConversations.$inferSelect;

/** Thousands may begin alike, as with "hi" under the title "New chat". */
const MOST_ALIKE = 50;

// Digests are salted with the user's id. The lateral joins keep to the indexes, whatever the planner believes.
const origins = prepared((db) =>
  db
    .select({
      conversationId: sql<string>`conversation_id`,
      last: sql<string>`last`,
      met: sql<boolean>`(select true from ${importConversations} m
        where m.import_id = ${placeholder("importId")} and m.conversation_id = found.conversation_id) is not null`,
    })
    .from(sql`(
      (select * from ${conversationOrigins} where ${first} = ${placeholder("first")} limit ${sql.raw(`${MOST_ALIKE}`)})
      union
      select o.* from unnest(${placeholder("lasts")}::text[]) wanted, lateral (
        select * from ${conversationOrigins} where ${last} = wanted limit ${sql.raw(`${MOST_ALIKE}`)}) o
    ) found`)
    .where(sql`user_id = ${placeholder("userId")}`),
);

/** Imported conversations that begin with `first` or end with one of `lasts`, and whether this import has met them. */
export function findOrigins(
  { db, userId }: Scope,
  wanted: { importId: string; first: string; lasts: string[] },
) {
  return origins(db).execute({ ...wanted, userId });
}

const existing = prepared((db) =>
  db.select({ id: sql<string>`known.id` }).from(sql`
    unnest(${placeholder("conversationIds")}::text[], ${placeholder("ids")}::text[]) wanted (conversation_id, id), lateral (
      select e.id from ${entries} e where e.conversation_id = wanted.conversation_id and e.id = wanted.id
      and e.user_id = ${placeholder("userId")} limit 1) known`),
);

/** The ids of those of these entries that exist. */
export async function findExistingEntries(
  { db, userId }: Scope,
  wanted: readonly { conversationId: string; id: string }[],
): Promise<Set<string>> {
  if (wanted.length === 0) return new Set();
  const conversationIds = wanted.map((each) => each.conversationId);
  const rows = await existing(db).execute({ userId, conversationIds, ids: wanted.map(({ id }) => id) });
  return new Set(rows.map(({ id }) => id));
}

type Row = typeof conversations.$inferSelect;

const insertConversation = preparedInsert(conversations);
const insertOrigin = preparedInsert(conversationOrigins);

export function insertImportedConversation(
  change: Change,
  conversation: Pick<
    Row,
    "id" | "title" | "headId" | "marked" | "outside" | "private" | "createdAt" | "updatedAt"
  >,
  origin: Pick<Origin, "format" | "first" | "last">,
): void {
  const { userId } = change;
  change.write(insertConversation({ ...conversation, userId, named: true, indexed: true }));
  change.write(insertOrigin({ ...origin, userId, conversationId: conversation.id }));
}

export function growConversation(
  change: Change,
  id: string,
  values: Pick<Row, "headId" | "marked" | "pins" | "updatedAt">,
  origin: Pick<Origin, "last">,
): void {
  const { db, userId } = change;
  const own = and(eq(conversations.id, id), eq(conversations.userId, userId));
  change.write(db.update(conversations).set(values).where(own));
  const ownOrigin = and(eq(conversationId, id), eq(conversationOrigins.userId, userId));
  change.write(db.update(conversationOrigins).set(origin).where(ownOrigin));
}

export type ImportedEntry = Omit<typeof entries.$inferInsert, "userId">;

export function insertImportedEntries(change: Change, rows: readonly ImportedEntry[]): void {
  insertMany(change, entries, rows);
}

const meet = preparedWrite((db, row: Meeting) =>
  db.insert(importConversations).values(row).onConflictDoNothing(),
);

/** The first meeting stands, if a file holds a conversation twice. */
export function noteMeeting(change: Change, meeting: Omit<Meeting, "userId">): void {
  change.write(meet({ ...meeting, userId: change.userId }));
}
