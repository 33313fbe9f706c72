import { and, desc, eq } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { invitations } from "../schema/accounts";
import type { Change, Queries, Scope } from "../scope";

const shown = { id: invitations.id, name: invitations.name, expiresAt: invitations.expiresAt };
const opensWith = (hash: string) => and(eq(invitations.hash, hash), isLive(invitations));

export async function insertInvitation(
  change: Change,
  { seconds, ...invitation }: { id: string; name: string; hash: string; seconds: number },
) {
  const { db, userId } = change;
  change.write(db.delete(invitations).where(and(eq(invitations.userId, userId), hasExpired(invitations))));
  change.audit(decision("invitation.created", { refs: [invitation.id], content: { name: invitation.name } }));
  const [inserted] = await db
    .insert(invitations)
    .values({ ...invitation, userId, expiresAt: secondsFromNow(seconds) })
    .returning(shown);
  if (!inserted) throw new Error("The invitation was not stored.");
  return inserted;
}

export function selectInvitations({ db, userId }: Scope) {
  return db
    .select(shown)
    .from(invitations)
    .where(and(eq(invitations.userId, userId), isLive(invitations)))
    .orderBy(desc(invitations.createdAt));
}

/** Whether the user had it. */
export async function deleteInvitation(change: Change, id: string): Promise<boolean> {
  const [invitation] = await change.db
    .delete(invitations)
    .where(and(eq(invitations.id, id), eq(invitations.userId, change.userId)))
    .returning({ name: invitations.name });
  if (invitation) change.audit(decision("invitation.revoked", { refs: [id], content: invitation }));
  return Boolean(invitation);
}

export async function hasInvitation(db: Queries, hash: string): Promise<boolean> {
  return (await db.$count(invitations, opensWith(hash))) > 0;
}

/** Uses it up, and gives its id. Of two changes that race, only one gets it. */
export async function takeInvitation(change: Change, hash: string): Promise<string | undefined> {
  const [taken] = await change.db
    .delete(invitations)
    .where(opensWith(hash))
    .returning({ id: invitations.id });
  return taken?.id;
}
