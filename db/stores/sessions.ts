import { and, eq, ne, sql } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { prepared } from "../prepared";
import { sessions, users } from "../schema/accounts";
import type { Change, Queries } from "../scope";
import { type User, userColumns } from "./users";

export function insertSession(
  change: Change,
  { id, method, seconds }: { id: string; method: string; seconds: number },
): void {
  const { db, userId } = change;
  change.write(db.delete(sessions).where(and(eq(sessions.userId, userId), hasExpired(sessions))));
  change.write(db.insert(sessions).values({ id, userId, expiresAt: secondsFromNow(seconds) }));
  change.audit(decision("session.started", { refs: [id], facts: { method } }));
}

const holder = prepared((db) =>
  db
    .select(userColumns)
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sql.placeholder("id")), isLive(sessions))),
);

export async function findSessionHolder(db: Queries, id: string): Promise<User | undefined> {
  const [user] = await holder(db).execute({ id });
  return user;
}

export async function deleteSessions(
  change: Change,
  which: { only: string } | { except: string | undefined },
): Promise<void> {
  const chosen = "only" in which ? eq(sessions.id, which.only) : ne(sessions.id, which.except ?? "");
  const ended = await change.db
    .delete(sessions)
    .where(and(eq(sessions.userId, change.userId), chosen))
    .returning({ id: sessions.id });
  if (ended.length > 0) change.audit(decision("session.ended", { refs: ended.map(({ id }) => id) }));
}
