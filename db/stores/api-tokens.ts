import { and, desc, eq, sql } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { prepared } from "../prepared";
import { apiTokens, users } from "../schema/accounts";
import type { Change, Queries, Scope } from "../scope";
import { type Holder, holderColumns } from "./users";

export function insertApiToken(change: Change, token: { id: string; name: string; hash: string }): void {
  change.write(change.db.insert(apiTokens).values({ ...token, userId: change.userId }));
  change.audit(decision("token.created", { refs: [token.id], content: { name: token.name } }));
}

export function selectApiTokens({ db, userId }: Scope) {
  return db
    .select({ id: apiTokens.id, name: apiTokens.name, createdAt: apiTokens.createdAt })
    .from(apiTokens)
    .where(eq(apiTokens.userId, userId))
    .orderBy(desc(apiTokens.createdAt));
}

/** Whether the user had it. */
export async function deleteApiToken(change: Change, id: string): Promise<boolean> {
  const [token] = await change.db
    .delete(apiTokens)
    .where(and(eq(apiTokens.id, id), eq(apiTokens.userId, change.userId)))
    .returning({ name: apiTokens.name });
  if (token) change.audit(decision("token.revoked", { refs: [id], content: token }));
  return Boolean(token);
}

const holder = prepared((db) =>
  db
    .select(holderColumns)
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .where(eq(apiTokens.hash, sql.placeholder("hash"))),
);

export async function findTokenHolder(db: Queries, hash: string): Promise<Holder | undefined> {
  const [found] = await holder(db).execute({ hash });
  return found;
}
