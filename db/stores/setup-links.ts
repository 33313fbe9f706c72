import { and, eq, sql } from "drizzle-orm";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { setupLinks } from "../schema/accounts";
import type { Change, Queries } from "../scope";

export async function insertSetupLink(db: Queries, hash: string, seconds: number): Promise<void> {
  await db.delete(setupLinks).where(hasExpired(setupLinks));
  await db.insert(setupLinks).values({ hash, expiresAt: secondsFromNow(seconds) });
}

export async function hasSetupLink(db: Queries, hash: string): Promise<boolean> {
  return (await db.$count(setupLinks, and(eq(setupLinks.hash, hash), isLive(setupLinks)))) > 0;
}

/** Uses up every link if this is one of them. Of two changes that race, only one does. */
export async function takeSetupLink({ db }: Change, hash: string): Promise<boolean> {
  // The racers are different users as yet, so their own locks do not order them.
  await db.execute(sql`lock table ${setupLinks} in exclusive mode`);
  if (!(await hasSetupLink(db, hash))) return false;
  await db.delete(setupLinks);
  return true;
}
