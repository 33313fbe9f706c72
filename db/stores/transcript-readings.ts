import { and, eq, gt, inArray, isNull, sql } from "drizzle-orm";
import type { BranchReading } from "@/engine/transcripts/branch-scan";
import { conversations, entries } from "../schema/conversations";
import { importConversations, imports } from "../schema/imports";
import { transcriptReadings as readings } from "../schema/transcripts";
import type { Change, Scope } from "../scope";
import { rememberedTitle } from "./remembered-title";
import { isFileOf } from "./transcript-sources";

const ofScan = ({ userId }: Scope, scanId: string) =>
  and(eq(readings.scanId, scanId), eq(readings.userId, userId));

/** Gives each conversation of the source a row that has yet to be read. */
export function planReadings(
  { db, userId, write }: Change,
  { id, slug }: { id: string; slug: string },
): void {
  write(
    db.insert(readings).select(sql`
      select ${id}, row_number() over (order by c.created_at, c.id), c.id, c.user_id, met.ids, null, '[]'
      from (
        select m.conversation_id, array_agg(m.import_id) as ids from ${imports}
        join ${importConversations} m on m.import_id = ${imports.id}
        where ${isFileOf(userId, slug)} group by m.conversation_id
      ) met, lateral (select * from ${conversations} c where c.id = met.conversation_id limit 1) c
      where not c.private`),
  );
}

/** The messages on all branches, which is near enough for showing progress. */
export async function countMessages(scope: Scope, scanId: string): Promise<{ all: number; read: number }> {
  const [counts] = await scope.db
    .select({
      all: sql`coalesce(sum(size), 0)`.mapWith(Number),
      read: sql`coalesce(sum(size) filter (where stretches is not null), 0)`.mapWith(Number),
    })
    .from(sql`${readings}, lateral (
      select count(*) as size from ${entries} e where e.conversation_id = ${readings.conversationId}) counted`)
    .where(ofScan(scope, scanId));
  return counts ?? { all: 0, read: 0 };
}

const ROWS_AT_ONCE = 100;

/** Oldest first. */
export async function* readingsOf(scope: Scope, scanId: string, { unread = false } = {}) {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: (typeof readings.$inferSelect)[] = await scope.db
      .select()
      .from(readings)
      .where(
        and(
          ofScan(scope, scanId),
          gt(readings.place, after),
          unread ? isNull(readings.stretches) : undefined,
        ),
      )
      .orderBy(readings.place)
      .limit(ROWS_AT_ONCE);
    yield* page.map((row) => ({ ...row, stretches: row.stretches ?? [] }));
    after = page.at(-1)?.place;
  }
}

type Place = { scanId: string; place: number };

/** False if its conversation has been forgotten in the meantime. */
export async function saveReading(change: Change, { scanId, place }: Place, found: Partial<BranchReading>) {
  const saved = await change.db
    .update(readings)
    .set(found)
    .where(and(ofScan(change, scanId), eq(readings.place, place)))
    .returning({ place: readings.place });
  return saved.length > 0;
}

const ofConversations = ({ userId }: Scope, ids: string[]) =>
  and(inArray(readings.conversationId, ids), eq(readings.userId, userId));

export function findReadingsOf(scope: Scope, conversationIds: string[]) {
  const { scanId, place, conversationId, passages } = readings;
  return scope.db
    .select({ scanId, place, conversationId, passages })
    .from(readings)
    .where(ofConversations(scope, conversationIds));
}

export function removeReadingsOf(change: Change, conversationIds: string[]): void {
  change.write(change.db.delete(readings).where(ofConversations(change, conversationIds)));
}

export function readTitles({ db, userId }: Scope, ids: string[]) {
  return db
    .select({
      id: conversations.id,
      title: sql<string>`coalesce(${rememberedTitle(sql`${conversations}.id`)}, 'A conversation')`,
      marked: conversations.marked,
    })
    .from(conversations)
    .where(and(eq(conversations.userId, userId), inArray(conversations.id, ids)));
}
