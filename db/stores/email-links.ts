import { and, eq } from "drizzle-orm";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { emailLinks } from "../schema/accounts";
import type { Change, Queries } from "../scope";

export type LinkPurpose = typeof emailLinks.$inferSelect.purpose;

const opensWith = (purpose: LinkPurpose, hash: string) =>
  and(eq(emailLinks.hash, hash), eq(emailLinks.purpose, purpose), isLive(emailLinks));

export async function insertEmailLink(
  db: Queries,
  { seconds, ...link }: { hash: string; purpose: LinkPurpose; email: string; seconds: number },
): Promise<void> {
  await db.delete(emailLinks).where(hasExpired(emailLinks));
  await db.insert(emailLinks).values({ ...link, expiresAt: secondsFromNow(seconds) });
}

/** The email that it was made for. */
export async function findEmailLink(db: Queries, purpose: LinkPurpose, hash: string) {
  const [link] = await db
    .select({ email: emailLinks.email })
    .from(emailLinks)
    .where(opensWith(purpose, hash));
  return link?.email;
}

/** Uses it up. Of two changes that race, only one gets its email. */
export async function takeEmailLink({ db }: Change, purpose: LinkPurpose, hash: string) {
  const [link] = await db
    .delete(emailLinks)
    .where(opensWith(purpose, hash))
    .returning({ email: emailLinks.email });
  return link?.email;
}
