import { eq, inArray, sql } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { FIRST_ACTION } from "@/engine/audit/verify-chain";
import { emailLinks, users } from "../schema/accounts";
import type { Change, Queries, Scope } from "../scope";
import { insertHeartbeat } from "./heartbeat";

export const userColumns = { id: users.id, email: users.email, role: users.role };
export type User = Pick<typeof users.$inferSelect, keyof typeof userColumns>;

export const isSuspended = sql<boolean>`${users.suspendedAt} is not null`;

/** Whose a token, a session, an identity or a password is. */
export const holderColumns = { user: userColumns, suspended: isSuspended };
export interface Holder {
  user: User;
  suspended: boolean;
}

/** Makes the change's user, and starts their audit chain. */
export function insertUser(change: Change, user: Omit<typeof users.$inferInsert, "id">): void {
  change.write(change.db.insert(users).values({ ...user, id: change.userId }));
  insertHeartbeat(change);
  change.audit(decision(FIRST_ACTION, { facts: { role: user.role }, content: { email: user.email } }));
}

export function setEmail(change: Change, email: string): void {
  change.write(change.db.update(users).set({ email }).where(eq(users.id, change.userId)));
  change.audit(decision("account.email_set", { content: { email } }));
}

/** Links that would set another stop working. */
export function setPasswordHash(change: Change, passwordHash: string): void {
  change.write(change.db.update(users).set({ passwordHash }).where(eq(users.id, change.userId)));
  const email = change.db.select({ email: users.email }).from(users).where(eq(users.id, change.userId));
  change.write(change.db.delete(emailLinks).where(inArray(emailLinks.email, email)));
  change.audit(decision("account.password_set"));
}

export async function readPasswordHash({ db, userId }: Scope): Promise<string | null> {
  const [row] = await db.select({ hash: users.passwordHash }).from(users).where(eq(users.id, userId));
  return row?.hash ?? null;
}

export async function readEmail({ db, userId }: Scope): Promise<string> {
  const [row] = await db.select({ email: users.email }).from(users).where(eq(users.id, userId));
  return row?.email ?? "";
}

export async function findByEmail(db: Queries, email: string) {
  const [row] = await db
    .select({ ...holderColumns, passwordHash: users.passwordHash })
    .from(users)
    .where(eq(users.email, email));
  return row;
}

export async function findOwner(db: Queries): Promise<User | undefined> {
  const [owner] = await db.select(userColumns).from(users).where(eq(users.role, "owner"));
  return owner;
}

export function listUsers(db: Queries): Promise<User[]> {
  return db.select(userColumns).from(users).orderBy(users.createdAt);
}

export function setHalted(change: Change, halted: boolean): void {
  change.write(
    change.db
      .update(users)
      .set({ haltedAt: halted ? sql`coalesce(${users.haltedAt}, now())` : null })
      .where(eq(users.id, change.userId)),
  );
}

export async function readEmails(db: Queries, ids: string[]): Promise<Map<string, string>> {
  const rows = await db
    .select({ id: users.id, email: users.email })
    .from(users)
    .where(inArray(users.id, ids));
  return new Map(rows.map(({ id, email }) => [id, email]));
}
