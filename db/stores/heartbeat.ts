import { and, asc, eq, lt, lte, sql } from "drizzle-orm";
import { type HeartbeatTask, withBuiltIn } from "@/engine/heartbeat/task";
import { heartbeats, heartbeatTasks as tasks } from "../schema/heartbeat";
import type { Change, Queries, Scope } from "../scope";

export type HeartbeatRow = typeof heartbeats.$inferSelect;

const USERS_AT_ONCE = 100;
const own = ({ userId }: Scope) => eq(heartbeats.userId, userId);

export function insertHeartbeat(change: Change): void {
  change.write(change.db.insert(heartbeats).values({ userId: change.userId }));
}

export async function findHeartbeat(scope: Scope): Promise<HeartbeatRow | undefined> {
  return (await scope.db.select().from(heartbeats).where(own(scope)))[0];
}

export function updateHeartbeat(change: Change, values: Partial<HeartbeatRow>): void {
  change.write(change.db.update(heartbeats).set(values).where(own(change)));
}

/** Something has changed, so the very next tick is not to be skipped. */
export function wakeHeartbeat(change: Change): void {
  change.write(change.db.update(heartbeats).set({ dueAt: heartbeats.earliestAt }).where(own(change)));
}

export async function usersDueATick(db: Queries, now: Date): Promise<string[]> {
  const due = db.select({ id: heartbeats.userId }).from(heartbeats).where(lte(heartbeats.dueAt, now));
  return (await due.orderBy(heartbeats.dueAt).limit(USERS_AT_ONCE)).map(({ id }) => id);
}

/** Takes one user whose chain has not been checked since `since`, so that no other process does. */
export async function claimChainCheck(db: Queries, since: Date, now: Date): Promise<string | undefined> {
  const next = db
    .select({ id: heartbeats.userId })
    .from(heartbeats)
    .where(lt(heartbeats.chainCheckedAt, since))
    .orderBy(heartbeats.chainCheckedAt)
    .limit(1)
    .for("no key update", { skipLocked: true });
  const [row] = await db
    .update(heartbeats)
    .set({ chainCheckedAt: now })
    .where(sql`${heartbeats.userId} = (${next})`)
    .returning({ id: heartbeats.userId });
  return row?.id;
}

/** The built-in ones first. */
export async function listTasks({ db, userId }: Scope): Promise<HeartbeatTask[]> {
  const rows = await db
    .select({ task: tasks.task })
    .from(tasks)
    .where(eq(tasks.userId, userId))
    .orderBy(asc(tasks.createdAt));
  return withBuiltIn(rows.map(({ task }) => task));
}

export function saveTask({ db, userId, write }: Change, task: HeartbeatTask): void {
  write(
    db
      .insert(tasks)
      .values({ userId, id: task.id, task })
      .onConflictDoUpdate({ target: [tasks.userId, tasks.id], set: { task } }),
  );
}

export function removeTask({ db, userId, write }: Change, id: string): void {
  write(db.delete(tasks).where(and(eq(tasks.userId, userId), eq(tasks.id, id))));
}
