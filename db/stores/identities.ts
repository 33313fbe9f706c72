import { and, eq } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { identities, users } from "../schema/accounts";
import type { Change, Queries, Scope } from "../scope";
import { type Holder, holderColumns } from "./users";

export type Identity = Pick<typeof identities.$inferSelect, "issuer" | "subject" | "email">;

export function insertIdentity(change: Change, id: string, identity: Identity): void {
  change.write(change.db.insert(identities).values({ ...identity, id, userId: change.userId }));
  change.audit(decision("identity.linked", { refs: [id], content: identity }));
}

export function selectIdentities({ db, userId }: Scope) {
  return db
    .select({ id: identities.id, issuer: identities.issuer, email: identities.email })
    .from(identities)
    .where(eq(identities.userId, userId))
    .orderBy(identities.createdAt);
}

/** Whether the user had it. */
export async function deleteIdentity(change: Change, id: string): Promise<boolean> {
  const [identity] = await change.db
    .delete(identities)
    .where(and(eq(identities.id, id), eq(identities.userId, change.userId)))
    .returning({ issuer: identities.issuer, email: identities.email });
  if (identity) change.audit(decision("identity.unlinked", { refs: [id], content: identity }));
  return Boolean(identity);
}

export async function findIdentityHolder(
  db: Queries,
  { issuer, subject }: Identity,
): Promise<Holder | undefined> {
  const [found] = await db
    .select(holderColumns)
    .from(identities)
    .innerJoin(users, eq(users.id, identities.userId))
    .where(and(eq(identities.issuer, issuer), eq(identities.subject, subject)));
  return found;
}
