import { and, asc, desc, eq, getTableColumns, inArray, isNull, not, or, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { OPEN_STATUSES, type RunStatus } from "@/engine/jobs/run";
import { secondsFromNow } from "../expiry";
import { prepared, preparedWrite } from "../prepared";
import { runSteps, runs } from "../schema/runs";
import { turns } from "../schema/turns";
import type { Change, Queries, Scope } from "../scope";
import { runSpend } from "./run-spend";

export type RunRow = typeof runs.$inferSelect;
export type CostedRun = RunRow & {
  costMicros: number;
  unpriced: boolean;
  waitsFor: "approval" | "check" | null;
};
export type OpenRun = RunRow & { due: boolean };

const KEPT_DAYS = 30;
const ROUTINE_KEPT_DAYS = 2;

const own = ({ userId }: Scope, id: string) => and(eq(runs.id, id), eq(runs.userId, userId));
// Written out, so that the planner can use the partial index.
const isOpen = sql`${runs.status} in (${sql.raw(OPEN_STATUSES.map((status) => `'${status}'`).join())})`;
const turnHasEnded = sql`exists (select from ${runSteps} step where step.run_id = ${runs}.id and step.status = 'running'
  and step.turn_id is not null and not exists (select from ${turns} turn where turn.id = step.turn_id))`;
const isDue = sql<boolean>`case when ${runs}.status = 'waiting' then ${turnHasEnded}
  else ${runs}.lease_until <= clock_timestamp() end`;

const byId = prepared((db) =>
  db
    .select()
    .from(runs)
    .where(and(eq(runs.id, sql.placeholder("id")), eq(runs.userId, sql.placeholder("userId")))),
);

export async function findRun({ db, userId }: Scope, id: string): Promise<RunRow | undefined> {
  return (await byId(db).execute({ id, userId }))[0];
}

export async function findRunByKey(
  { db, userId }: Scope,
  job: string,
  key: string,
): Promise<RunRow | undefined> {
  const [row] = await db
    .select()
    .from(runs)
    .where(and(eq(runs.userId, userId), eq(runs.job, job), eq(runs.key, key)));
  return row;
}

const waitsFor = sql<CostedRun["waitsFor"]>`case when ${runs}.status = 'waiting' then (
  select case when step.turn_id is null then 'check' when turn.status = 'waiting' then 'approval' end
  from ${runSteps} step left join ${turns} turn on turn.id = step.turn_id
  where step.run_id = ${runs}.id and step.status = 'running' order by 1 limit 1) end`;

const costed = ({ db }: Scope) => db.select({ ...getTableColumns(runs), ...runSpend, waitsFor }).from(runs);

export async function findCostedRun(scope: Scope, id: string): Promise<CostedRun | undefined> {
  return (await costed(scope).where(own(scope, id)))[0];
}

export interface RunFilter {
  job?: string;
  origin?: string;
  conversationId?: string;
  statuses?: readonly RunStatus[];
  /** Also lists the routine runs that went well and cost nothing. */
  withRoutine?: boolean;
  /** The id of the run after which the page begins. */
  before?: string;
  limit: number;
}

/** Newest first. */
export function listRunRows(scope: Scope, filter: RunFilter): Promise<CostedRun[]> {
  const { job, origin, conversationId, statuses, withRoutine, before, limit } = filter;
  const when = <Value>(value: Value | undefined, condition: (value: Value) => SQL | undefined) =>
    value === undefined ? undefined : condition(value);
  const isBefore = (id: string) => sql`(${runs.createdAt}, ${runs.id}) <
    (select last.created_at, last.id from ${runs} last where last.id = ${id} and last.user_id = ${scope.userId})`;
  return costed(scope)
    .where(
      and(
        eq(runs.userId, scope.userId),
        when(job, (name) => eq(runs.job, name)),
        when(origin, (name) => eq(runs.origin, name)),
        when(conversationId, (id) => eq(runs.conversationId, id)),
        when(statuses, (wanted) => inArray(runs.status, [...wanted])),
        when(before, isBefore),
        withRoutine
          ? undefined
          : or(not(runs.routine), eq(runs.status, "failed"), sql`${runSpend.costMicros} > 0`),
      ),
    )
    .orderBy(desc(runs.createdAt), desc(runs.id))
    .limit(limit);
}

const openOfUser = prepared((db) =>
  db
    .select({ ...getTableColumns(runs), due: isDue })
    .from(runs)
    .where(and(eq(runs.userId, sql.placeholder("userId")), isOpen))
    .orderBy(asc(runs.createdAt), asc(runs.id)),
);

/** Oldest first. */
export const listOpenRuns = ({ db, userId }: Scope): Promise<OpenRun[]> => openOfUser(db).execute({ userId });

export async function countOpenRuns({ db, userId }: Scope, job: string): Promise<number> {
  return db.$count(runs, and(eq(runs.userId, userId), eq(runs.job, job), isOpen));
}

export function insertRun(change: Change, row: Omit<typeof runs.$inferInsert, "userId" | "status">): void {
  const queued = { userId: change.userId, status: "queued" as const, createdAt: sql`clock_timestamp()` };
  change.write(change.db.insert(runs).values({ ...row, ...queued }));
}

/** `leaseSeconds`: for how long from now no process looks at it. */
export function updateRun(
  change: Change,
  id: string,
  values: PgUpdateSetSource<typeof runs>,
  leaseSeconds?: number,
): void {
  const leaseUntil = leaseSeconds === undefined ? undefined : secondsFromNow(leaseSeconds);
  change.write(
    change.db
      .update(runs)
      .set({ ...values, leaseUntil })
      .where(own(change, id)),
  );
}

const extend = preparedWrite((db, { id, seconds }: { id: string; seconds: number }) =>
  db
    .update(runs)
    .set({ leaseUntil: secondsFromNow(seconds) })
    .where(and(eq(runs.id, id), eq(runs.status, "running"))),
);

/** For a run whose step shows life. One that has been queued again meanwhile is not put off. */
export const extendRunLease = (change: Change, id: string, seconds: number): void =>
  change.write(extend({ id, seconds }));

/** Makes a run that waits due, as a new delivery. Any other is left as it is. */
export function requeueWaiting(change: Change, which: { id: string } | { job: string }): void {
  const named = "id" in which ? eq(runs.id, which.id) : eq(runs.job, which.job);
  change.write(
    change.db
      .update(runs)
      .set({ status: "queued", delivery: sql`${runs.delivery} + 1`, leaseUntil: sql`now()` })
      .where(and(eq(runs.userId, change.userId), named, eq(runs.status, "waiting"))),
  );
}

/** Whoever's they are. One that a change is writing is passed over, since waiting for several could deadlock. */
export async function setRunLeases(
  db: Queries,
  held: readonly Pick<RunRow, "id" | "delivery">[],
  seconds: number,
) {
  const ids = sql.param(held.map(({ id }) => id));
  const deliveries = sql.param(held.map(({ delivery }) => delivery));
  const free = sql`select id from ${runs} where status = 'running'
    and (id, delivery) in (select * from unnest(${ids}::text[], ${deliveries}::int[])) for no key update skip locked`;
  await db
    .update(runs)
    .set({ leaseUntil: secondsFromNow(seconds) })
    .where(sql`${runs.id} in (${free})`);
}

export async function usersWithDueRuns(db: Queries): Promise<string[]> {
  const rows = await db.selectDistinct({ userId: runs.userId }).from(runs).where(and(isOpen, isDue));
  return rows.map(({ userId }) => userId);
}

export function removeRun(change: Change, id: string): void {
  change.write(change.db.delete(runs).where(own(change, id)));
}

/** Open ones too. A runner that has one in hand finds it gone. */
export function removeRunsFor({ db, userId, write }: Change, origin: string): void {
  write(db.delete(runs).where(and(eq(runs.userId, userId), eq(runs.origin, origin))));
}

/** A run belongs to a conversation, or has had a turn there. Apart, so that each has its index. */
function waysOfBeingIn({ db }: Scope, conversationId: string): SQL[] {
  const withTurnThere = db
    .select({ id: runSteps.runId })
    .from(runSteps)
    .where(eq(runSteps.conversationId, conversationId));
  return [eq(runs.conversationId, conversationId), inArray(runs.id, withTurnThere)];
}

export function listOpenRunsIn(scope: Scope, conversationId: string): Promise<RunRow[]> {
  const there = or(...waysOfBeingIn(scope, conversationId));
  return scope.db
    .select()
    .from(runs)
    .where(and(eq(runs.userId, scope.userId), isOpen, there));
}

/** Its steps hold the conversation's words. A run that is still open is the one that deletes it. */
export function removeRunsIn(change: Change, conversationId: string): void {
  const { db, userId } = change;
  for (const there of waysOfBeingIn(change, conversationId))
    change.write(db.delete(runs).where(and(eq(runs.userId, userId), not(isOpen), there)));
}

/** A run that belongs to a conversation lasts as long as that. */
export async function removeOldRuns(db: Queries): Promise<void> {
  const days = sql`case when ${runs.routine} and ${runs.status} = 'done' then ${ROUTINE_KEPT_DAYS}::int else ${KEPT_DAYS}::int end`;
  await db
    .delete(runs)
    .where(and(isNull(runs.conversationId), sql`${runs.endedAt} < now() - make_interval(days => ${days})`));
}
