import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { secondsFromNow } from "../expiry";
import { deletions, emailLinks, mailRequests, users } from "../schema/accounts";
import { auditEvents } from "../schema/audit";
import { searchPostings } from "../schema/search";
import { surfaceInbox, surfaceLinks } from "../schema/surfaces";
import type { Change, Queries } from "../scope";

export function insertDeletion({ db, userId, write }: Change): void {
  write(db.insert(deletions).values({ id: userId }).onConflictDoNothing());
}

/** Those that were begun at least so long ago. */
export function listDeletions(db: Queries, seconds: number) {
  return db
    .select({ id: deletions.id })
    .from(deletions)
    .where(lt(deletions.createdAt, secondsFromNow(-seconds)));
}

export async function closeDeletion(db: Queries, id: string): Promise<void> {
  await db.delete(deletions).where(eq(deletions.id, id));
}

/** Foreign keys take all else along. */
export function deleteUser({ db, userId, write }: Change): void {
  const email = db.select({ email: users.email }).from(users).where(eq(users.id, userId));
  const chatAccounts = db
    .select({ surface: surfaceLinks.surface, accountId: surfaceLinks.accountId })
    .from(surfaceLinks)
    .where(eq(surfaceLinks.userId, userId));
  write(db.delete(emailLinks).where(inArray(emailLinks.email, email)));
  write(db.delete(mailRequests).where(inArray(mailRequests.email, email)));
  write(
    db
      .delete(surfaceInbox)
      .where(sql`(${surfaceInbox.surface}, ${surfaceInbox.accountId}) in ${chatAccounts}`),
  );
  write(db.delete(searchPostings).where(eq(searchPostings.userId, userId)));
  write(db.delete(users).where(eq(users.id, userId)));
}

/** On the owner's chain, a member's email is in the part of an event that can be erased. */
export function eraseMentionsOf({ db, userId, write }: Change, memberId: string): void {
  const mentions = sql`${auditEvents.conversationId} is null and ${auditEvents.content} is not null
    and (${auditEvents.event} -> 'refs')::jsonb ? ${memberId}`;
  write(
    db
      .update(auditEvents)
      .set({ salt: null, content: null })
      .where(and(eq(auditEvents.userId, userId), mentions)),
  );
}
