import { and, eq, gt, lt, sql } from "drizzle-orm";
import { hasExpired, secondsFromNow } from "../expiry";
import { signInAttempts as attempts } from "../schema/accounts";
import type { Queries } from "../scope";

/** Takes one of the source's attempts and gives 0, or gives the seconds until it has some again. */
export async function takeAttempt(
  db: Queries,
  source: string,
  { limit, seconds }: { limit: number; seconds: number },
): Promise<number> {
  await db.delete(attempts).where(hasExpired(attempts));
  const taken = await db
    .insert(attempts)
    .values({ source, count: 1, expiresAt: secondsFromNow(seconds) })
    .onConflictDoUpdate({
      target: attempts.source,
      set: { count: sql`${attempts.count} + 1` },
      setWhere: lt(attempts.count, limit),
    })
    .returning({ count: attempts.count });
  if (taken.length > 0) return 0;
  const [window] = await db
    .select({ wait: sql<number>`ceil(extract(epoch from ${attempts.expiresAt} - now()))::int` })
    .from(attempts)
    .where(eq(attempts.source, source));
  return Math.max(window?.wait ?? 0, 1);
}

export async function returnAttempt(db: Queries, source: string): Promise<void> {
  await db
    .update(attempts)
    .set({ count: sql`${attempts.count} - 1` })
    .where(and(eq(attempts.source, source), gt(attempts.count, 0)));
}
