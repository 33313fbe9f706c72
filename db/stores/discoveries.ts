import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Discovery } from "@/engine/heartbeat/discovery";
import { discoveries, seenFindings as seen } from "../schema/heartbeat";
import type { Change, Scope } from "../scope";

const SEEN_KEPT = sql`interval '1 year'`;

const ofUser = ({ userId }: Scope) => eq(discoveries.userId, userId);
const own = (scope: Scope, id: string) => and(ofUser(scope), eq(discoveries.id, id));
const isUnopened = isNull(discoveries.conversationId);

const fromRow = ({ userId: _, createdAt, ...row }: typeof discoveries.$inferSelect): Discovery => ({
  ...row,
  createdAt: createdAt.toISOString(),
});

export async function findDiscovery(scope: Scope, id: string): Promise<Discovery | undefined> {
  return (await scope.db.select().from(discoveries).where(own(scope, id))).map(fromRow)[0];
}

/** Those that have not been opened, newest first. */
export async function listDrafts(scope: Scope): Promise<Discovery[]> {
  const rows = await scope.db
    .select()
    .from(discoveries)
    .where(and(ofUser(scope), isUnopened))
    .orderBy(desc(discoveries.createdAt), desc(discoveries.relevance));
  return rows.map(fromRow);
}

export const countDrafts = async (scope: Scope): Promise<number> =>
  scope.db.$count(discoveries, and(ofUser(scope), isUnopened));

export function insertDiscovery({ db, userId, write }: Change, discovery: Discovery): void {
  write(db.insert(discoveries).values({ ...discovery, userId, createdAt: new Date(discovery.createdAt) }));
}

export function markOpened(change: Change, id: string, conversationId: string): void {
  change.write(change.db.update(discoveries).set({ conversationId }).where(own(change, id)));
}

export function removeDiscovery(change: Change, id: string): void {
  change.write(change.db.delete(discoveries).where(own(change, id)));
}

export function removeDiscoveriesAbout(change: Change, conversationIds: string[]): void {
  change.write(
    change.db.delete(discoveries).where(and(ofUser(change), inArray(discoveries.aboutId, conversationIds))),
  );
}

export async function readSeen({ db, userId }: Scope, digests: readonly string[]): Promise<Set<string>> {
  const rows = await db
    .select({ digest: seen.digest })
    .from(seen)
    .where(and(eq(seen.userId, userId), sql`${seen.digest} = any(${sql.param(digests)}::text[])`));
  return new Set(rows.map(({ digest }) => digest));
}

/** What has not been met again for a year is forgotten. */
export function markSeen({ db, userId, write }: Change, digests: readonly string[]): void {
  if (digests.length === 0) return;
  write(
    db
      .insert(seen)
      .select(
        sql`select ${userId}, digest, now() from unnest(${sql.param([...new Set(digests)])}::text[]) digest`,
      )
      .onConflictDoUpdate({ target: [seen.userId, seen.digest], set: { createdAt: sql`now()` } }),
  );
  write(db.delete(seen).where(and(eq(seen.userId, userId), sql`${seen.createdAt} < now() - ${SEEN_KEPT}`)));
}
