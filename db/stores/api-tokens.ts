import { eq, sql } from "drizzle-orm";
import { prepared } from "../prepared";
import { apiTokens, users } from "../schema/accounts";
import type { Change, Queries } from "../scope";
import { type User, userColumns } from "./users";

export function insertApiToken(change: Change, token: { id: string; name: string; hash: string }): void {
  change.write(change.db.insert(apiTokens).values({ ...token, userId: change.userId }));
  change.audit({ type: "decision", action: "token.created", actor: "user", refs: [token.id] });
}

const holder = prepared((db) =>
  db
    .select(userColumns)
    .from(apiTokens)
    .innerJoin(users, eq(users.id, apiTokens.userId))
    .where(eq(apiTokens.hash, sql.placeholder("hash"))),
);

export async function findTokenHolder(db: Queries, hash: string): Promise<User | undefined> {
  const [user] = await holder(db).execute({ hash });
  return user;
}
