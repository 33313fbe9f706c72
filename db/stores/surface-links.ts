import { and, desc, eq, getTableColumns, gt, type SQL, sql } from "drizzle-orm";
import { SURFACE_LIMITS, type Surface } from "@/engine/surfaces/surface";
import { surfaceLinkCodes, surfaceLinks } from "../schema/surfaces";
import type { Change, Queries, Scope } from "../scope";
import { isUserSuspended } from "./members";

export type Link = typeof surfaceLinks.$inferSelect;

const own = ({ userId }: Scope, id: string) => and(eq(surfaceLinks.id, id), eq(surfaceLinks.userId, userId));

export const hasLinks = (userId: string): SQL<boolean> =>
  sql`exists (select from ${surfaceLinks} where user_id = ${userId})`;

/** Whoever's it is. */
export async function findLink(db: Queries, surface: Surface, accountId: string) {
  const [link] = await db
    .select({ ...getTableColumns(surfaceLinks), suspended: isUserSuspended(sql`"surface_links"."user_id"`) })
    .from(surfaceLinks)
    .where(and(eq(surfaceLinks.surface, surface), eq(surfaceLinks.accountId, accountId)));
  return link;
}

/** The most recently used first. */
export function readLinks({ db, userId }: Scope): Promise<Link[]> {
  return db
    .select()
    .from(surfaceLinks)
    .where(eq(surfaceLinks.userId, userId))
    .orderBy(desc(surfaceLinks.usedAt));
}

/** Every user's with this bot, the most recently used first. */
export async function listDirectChats(db: Queries, surface: Surface, botId: string, limit: number) {
  const rows = await db
    .select({ direct: surfaceLinks.direct })
    .from(surfaceLinks)
    .where(and(eq(surfaceLinks.surface, surface), sql`${surfaceLinks.direct} ->> 'bot' = ${botId}`))
    .orderBy(desc(surfaceLinks.usedAt))
    .limit(limit);
  return rows.flatMap(({ direct }) => direct ?? []);
}

export function insertLink(
  change: Change,
  link: Pick<Link, "id" | "surface" | "accountId" | "name" | "direct">,
): void {
  change.write(change.db.insert(surfaceLinks).values({ ...link, userId: change.userId }));
}

/** False if it has been unlinked. */
export async function touchLink(
  change: Change,
  id: string,
  fields: Partial<Pick<Link, "name" | "direct">>,
): Promise<boolean> {
  const { rowCount } = await change.db
    .update(surfaceLinks)
    .set({ ...fields, usedAt: sql`now()` })
    .where(own(change, id));
  return rowCount === 1;
}

export function removeLink(change: Change, id: string): void {
  change.write(change.db.delete(surfaceLinks).where(own(change, id)));
}

/** Replaces the user's earlier code. */
export async function saveLinkCode({ db, userId }: Change, digest: string): Promise<Date> {
  const set = { digest, expiresAt: sql`now() + make_interval(mins => ${SURFACE_LIMITS.linkCodeMinutes})` };
  const [{ expiresAt }] = (await db
    .insert(surfaceLinkCodes)
    .values({ userId, ...set })
    .onConflictDoUpdate({ target: surfaceLinkCodes.userId, set })
    .returning()) as [typeof surfaceLinkCodes.$inferSelect];
  return expiresAt;
}

const isLive = (digest: string) =>
  and(eq(surfaceLinkCodes.digest, digest), gt(surfaceLinkCodes.expiresAt, sql`now()`));

export async function userOfLinkCode(db: Queries, digest: string): Promise<string | undefined> {
  const [code] = await db.select().from(surfaceLinkCodes).where(isLive(digest));
  return code?.userId;
}

/** False if it has been used or replaced meanwhile. */
export async function useLinkCode({ db, userId }: Change, digest: string): Promise<boolean> {
  const { rowCount } = await db
    .delete(surfaceLinkCodes)
    .where(and(isLive(digest), eq(surfaceLinkCodes.userId, userId)));
  return rowCount === 1;
}
