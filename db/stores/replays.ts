import { and, desc, eq, sql } from "drizzle-orm";
import type { Replay } from "@/engine/replay/comparison";
import { replays } from "../schema/replays";
import type { Change, Scope } from "../scope";

const NEW_LEASE = sql`now() + interval '5 seconds'`;
const isAlive = sql`${replays.status} = 'running' and ${replays.leaseUntil} > clock_timestamp()`;
const own = ({ userId }: Scope, id: string) => and(eq(replays.id, id), eq(replays.userId, userId));

type Row = typeof replays.$inferSelect;

function select({ db }: Scope) {
  const { id, conversationId, answerId, settings, comparison, createdAt, status } = replays;
  const standing = sql<
    Replay["status"]
  >`case when ${status} <> 'running' or ${isAlive} then ${status} else 'interrupted' end`;
  return db
    .select({ id, conversationId, answerId, settings, comparison, createdAt, status: standing })
    .from(replays);
}

function toReplay({ comparison, createdAt, ...row }: Awaited<ReturnType<typeof select>>[number]): Replay {
  return { ...row, createdAt: createdAt.toISOString(), ...comparison };
}

export async function findReplay(scope: Scope, id: string): Promise<Replay | undefined> {
  const [row] = await select(scope).where(own(scope, id));
  return row && toReplay(row);
}

/** Newest first. */
export async function listReplaysOf(scope: Scope, conversationId: string, answerId: string, limit: number) {
  const rows = await select(scope)
    .where(
      and(
        eq(replays.conversationId, conversationId),
        eq(replays.answerId, answerId),
        eq(replays.userId, scope.userId),
      ),
    )
    .orderBy(desc(replays.createdAt))
    .limit(limit);
  return rows.map(toReplay);
}

export function countRunningReplays({ db, userId }: Scope): Promise<number> {
  return db.$count(replays, and(eq(replays.userId, userId), isAlive));
}

export function insertReplay(
  change: Change,
  replay: Pick<Row, "id" | "conversationId" | "answerId" | "settings" | "comparison">,
): void {
  const { db, userId } = change;
  change.write(db.insert(replays).values({ ...replay, userId, status: "running", leaseUntil: NEW_LEASE }));
}

/** Also renews its lease. False if it is no longer wanted: it was stopped, or deleted with its conversation. */
export async function saveReplay(change: Change, id: string, progress: Pick<Row, "status" | "comparison">) {
  const [row] = await change.db
    .update(replays)
    .set({ ...progress, leaseUntil: NEW_LEASE })
    .where(own(change, id))
    .returning({ stopRequested: replays.stopRequested });
  return row?.stopRequested === false;
}

export function requestReplayStop(change: Change, id: string): void {
  change.write(change.db.update(replays).set({ stopRequested: true }).where(own(change, id)));
}
