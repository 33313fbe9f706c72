import { and, asc, eq, inArray, isNotNull, lt, max, sql } from "drizzle-orm";
import type { Heard } from "@/engine/surfaces/message";
import { SURFACE_LIMITS, type Surface } from "@/engine/surfaces/surface";
import { surfaceInbox } from "../schema/surfaces";
import type { Queries } from "../scope";

const { key, accountId, number, createdAt } = surfaceInbox;
const heard = sql<Heard>`${surfaceInbox.heard}`;

export interface InboxRow {
  key: string;
  accountId: string;
  heard: Heard;
}

const isOpen = (surface: Surface) => and(eq(surfaceInbox.surface, surface), isNotNull(surfaceInbox.heard));

/** False if it is there already, or was. */
export async function insertHeard(db: Queries, surface: Surface, row: InboxRow): Promise<boolean> {
  const { rowCount } = await db
    .insert(surfaceInbox)
    .values({ surface, ...row })
    .onConflictDoNothing();
  return rowCount === 1;
}

export const surfacesWithUnhandled = (db: Queries) =>
  db.select({ surface: surfaceInbox.surface }).from(surfaceInbox).where(isNotNull(surfaceInbox.heard));

/** Each account's oldest that has not been handled. */
export function listNextHeard(db: Queries, surface: Surface): Promise<InboxRow[]> {
  return db
    .selectDistinctOn([accountId], { key, accountId, heard })
    .from(surfaceInbox)
    .where(isOpen(surface))
    .orderBy(accountId, asc(number));
}

/** Oldest first, each with how long ago it came. */
export function listAlbum(db: Queries, surface: Surface, account: string, album: string) {
  const ageMs = sql`extract(epoch from clock_timestamp() - ${createdAt}) * 1000`.mapWith(Number);
  return db
    .select({ key, heard, ageMs })
    .from(surfaceInbox)
    .where(and(isOpen(surface), eq(accountId, account), sql`${heard} ->> 'album' = ${album}`))
    .orderBy(asc(number));
}

/** Erases what was said. False if another process has handled it. */
export async function markHandled(db: Queries, surface: Surface, keys: string[]): Promise<boolean> {
  const { rowCount } = await db
    .update(surfaceInbox)
    .set({ heard: null })
    .where(and(isOpen(surface), inArray(key, keys)));
  return rowCount === keys.length;
}

export async function lastHeardAt(db: Queries, surface: Surface): Promise<Date | null> {
  const [row] = await db
    .select({ at: max(createdAt) })
    .from(surfaceInbox)
    .where(eq(surfaceInbox.surface, surface));
  return row?.at ?? null;
}

export async function expireInbox(db: Queries): Promise<void> {
  const old = lt(createdAt, sql`now() - make_interval(days => ${SURFACE_LIMITS.keptDays})`);
  await db.delete(surfaceInbox).where(old);
}
