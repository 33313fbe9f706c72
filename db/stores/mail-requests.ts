import { asc, eq, inArray, lte, sql } from "drizzle-orm";
import { mailRequests } from "../schema/accounts";
import type { Queries } from "../scope";

export type MailRequest = typeof mailRequests.$inferSelect;

export async function insertMailRequest(db: Queries, request: Omit<MailRequest, "tries">): Promise<void> {
  await db.insert(mailRequests).values(request);
}

/** Claims those that are due, by putting them off until `againAt`. That is also when one that fails is tried again. */
export function claimMailRequests(
  db: Queries,
  now: Date,
  againAt: Date,
  most: number,
): Promise<MailRequest[]> {
  const due = db
    .select({ id: mailRequests.id })
    .from(mailRequests)
    .where(lte(mailRequests.dueAt, now))
    .orderBy(asc(mailRequests.dueAt))
    .limit(most)
    .for("update", { skipLocked: true });
  return db
    .update(mailRequests)
    .set({ dueAt: againAt, tries: sql`${mailRequests.tries} + 1` })
    .where(inArray(mailRequests.id, due))
    .returning();
}

export async function deleteMailRequest(db: Queries, id: string): Promise<void> {
  await db.delete(mailRequests).where(eq(mailRequests.id, id));
}
