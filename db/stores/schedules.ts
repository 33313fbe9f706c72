import { and, asc, eq, getTableColumns, inArray, lte, sql } from "drizzle-orm";
import { runSteps, runs } from "../schema/runs";
import { schedules } from "../schema/schedules";
import type { Change, Queries, Scope } from "../scope";
import { isUserSuspended } from "./members";
import { removeRunsFor } from "./runs";

export const ORIGIN_PREFIX = "schedule:";

type Stored = typeof schedules.$inferSelect;
/** Without the cursor, which can be as long as a page. */
export type ScheduleRow = Omit<Stored, "cursor"> & { openRunId: string | null };

const { cursor, ...columns } = getTableColumns(schedules);
const openRunId = sql<string | null>`(select run.id from ${runs} run where run.user_id = ${schedules}.user_id
  and run.status in ('queued', 'running', 'waiting') and run.origin = ${ORIGIN_PREFIX} || ${schedules}.id limit 1)`;

const ofUser = ({ userId }: Scope) => eq(schedules.userId, userId);
const own = (scope: Scope, id: string) => and(eq(schedules.id, id), ofUser(scope));
const select = ({ db }: Scope) => db.select({ ...columns, openRunId }).from(schedules);

/** Oldest first. */
export const readSchedules = (scope: Scope): Promise<ScheduleRow[]> =>
  select(scope).where(ofUser(scope)).orderBy(asc(schedules.createdAt), asc(schedules.id));

export async function findSchedule(scope: Scope, id: string): Promise<ScheduleRow | undefined> {
  return (await select(scope).where(own(scope, id)))[0];
}

export async function readCursor(scope: Scope, id: string): Promise<unknown> {
  const [row] = await scope.db.select({ cursor }).from(schedules).where(own(scope, id));
  return row?.cursor;
}

export function insertSchedule(change: Change, row: Omit<typeof schedules.$inferInsert, "userId">): void {
  change.write(change.db.insert(schedules).values({ ...row, userId: change.userId }));
}

export function updateSchedule(change: Change, id: string, fields: Partial<Stored>): void {
  change.write(change.db.update(schedules).set(fields).where(own(change, id)));
}

/** With its runs, whose steps hold its words. */
export function removeSchedule(change: Change, id: string): void {
  removeRunsFor(change, ORIGIN_PREFIX + id);
  change.write(change.db.delete(schedules).where(own(change, id)));
}

/** For a run whose conversation is gone, so that no step links to it. */
export function unlinkSteps(change: Change, runId: string): void {
  const { db, userId } = change;
  const ownRun = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, runId), eq(runs.userId, userId)));
  change.write(db.update(runSteps).set({ conversationId: null }).where(inArray(runSteps.runId, ownRun)));
}

/** Every user's, longest due first. One with an open run is not due until that has ended. */
export function listDueSchedules(db: Queries, now: Date) {
  const { id, userId, trigger, action, dueAt } = schedules;
  return db
    .select({ id, userId, trigger, action })
    .from(schedules)
    .where(and(lte(dueAt, now), sql`${openRunId} is null`, sql`not ${isUserSuspended(userId)}`))
    .orderBy(asc(dueAt));
}

export async function findBySecret(db: Queries, digest: string) {
  const { id, userId, secretDigest } = schedules;
  return (await db.select({ id, userId }).from(schedules).where(eq(secretDigest, digest)))[0];
}
