import { and, desc, eq, ne, not, sql } from "drizzle-orm";
import { decision } from "@/engine/audit/decision";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { prepared } from "../prepared";
import { sessions, users } from "../schema/accounts";
import type { Change, Queries, Scope } from "../scope";
import { holderColumns } from "./users";

/** A session's last use is written at most this often. */
const USE_SECONDS = 600;

interface NewSession {
  id: string;
  method: string;
  device: string | null;
  awaitsCode: boolean;
  seconds: number;
}

export function insertSession(change: Change, { method, seconds, ...session }: NewSession): void {
  const { db, userId } = change;
  change.write(db.delete(sessions).where(and(eq(sessions.userId, userId), hasExpired(sessions))));
  change.write(
    db
      .insert(sessions)
      .values({ ...session, userId, usedAt: sql`now()`, expiresAt: secondsFromNow(seconds) }),
  );
  const action = session.awaitsCode ? "session.awaits_code" : "session.started";
  change.audit(decision(action, { refs: [session.id], facts: { method } }));
}

const byId = prepared((db) =>
  db
    .select({
      ...holderColumns,
      awaitsCode: sessions.awaitsCode,
      ageSeconds: sql`extract(epoch from now() - ${sessions.createdAt})`.mapWith(Number),
      isUseNoted: sql<boolean>`coalesce(${sessions.usedAt} > ${secondsFromNow(-USE_SECONDS)}, false)`,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sql.placeholder("id")), isLive(sessions))),
);

export async function findSession(db: Queries, id: string) {
  const [session] = await byId(db).execute({ id });
  return session && { ...session, id };
}

export async function noteSessionUse(db: Queries, id: string, device: string | null): Promise<void> {
  await db
    .update(sessions)
    .set({ usedAt: sql`now()`, device: sql`coalesce(${sessions.device}, ${device})` })
    .where(eq(sessions.id, id));
}

/** Its code was right. */
export function completeSession({ db, userId, write, audit }: Change, id: string, seconds: number): void {
  write(
    db
      .update(sessions)
      .set({ awaitsCode: false, expiresAt: secondsFromNow(seconds) })
      .where(and(eq(sessions.id, id), eq(sessions.userId, userId))),
  );
  audit(decision("session.started", { refs: [id], facts: { method: "second factor" } }));
}

export function selectSessions({ db, userId }: Scope) {
  const { id, device, createdAt } = sessions;
  const usedAt = sql`coalesce(${sessions.usedAt}, ${createdAt})`.mapWith(createdAt);
  return db
    .select({ id, device, createdAt, usedAt })
    .from(sessions)
    .where(and(eq(sessions.userId, userId), isLive(sessions), not(sessions.awaitsCode)))
    .orderBy(desc(usedAt));
}

/** How many it ended. */
export async function deleteSessions(
  change: Change,
  which: { only: string } | { except: string | undefined },
): Promise<number> {
  const chosen = "only" in which ? eq(sessions.id, which.only) : ne(sessions.id, which.except ?? "");
  const ended = await change.db
    .delete(sessions)
    .where(and(eq(sessions.userId, change.userId), chosen))
    .returning({ id: sessions.id });
  if (ended.length > 0) change.audit(decision("session.ended", { refs: ended.map(({ id }) => id) }));
  return ended.length;
}
