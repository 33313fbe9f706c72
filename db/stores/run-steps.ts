import { and, asc, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import { prepared, preparedWrite } from "../prepared";
import { entries } from "../schema/conversations";
import { runs, runSteps as steps } from "../schema/runs";
import type { Change, Queries, Scope } from "../scope";

export type StepRow = typeof steps.$inferSelect;
/** Names a step, and the process that may write to it. */
export type StepLease = Pick<StepRow, "runId" | "name" | "fence">;
export type StepEnding = Pick<StepRow, "status"> &
  Partial<Pick<StepRow, "result" | "error" | "errorCode" | "costMicros">>;

/** Short, because it is how long a step stands still after a crash. Its holder renews it every second. */
export const LEASE_SECONDS = 4;
const NEW_LEASE = sql`clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})`;
const NOW = sql`clock_timestamp()`;

const { placeholder } = sql;
const isRunning = eq(steps.status, "running");
const held = ({ runId, name, fence }: StepLease) =>
  and(eq(steps.runId, runId), eq(steps.name, name), eq(steps.fence, fence), isRunning);
const deliveryOf = (runId: string) => sql`(select delivery from ${runs} where id = ${runId})`;

const ofRun = (db: Queries, name?: ReturnType<typeof placeholder>) =>
  db
    .select({ ...getTableColumns(steps), lapsed: sql<boolean>`${steps.leaseUntil} <= clock_timestamp()` })
    .from(steps)
    .innerJoin(runs, eq(runs.id, steps.runId))
    .where(
      and(
        eq(steps.runId, placeholder("runId")),
        eq(runs.userId, placeholder("userId")),
        name && eq(steps.name, name),
      ),
    );
const all = prepared((db) => ofRun(db).orderBy(asc(steps.startedAt), asc(steps.name)));
const one = prepared((db) => ofRun(db, placeholder("name")));

/** In the order in which they began. */
export const listSteps = ({ db, userId }: Scope, runId: string): Promise<StepRow[]> =>
  all(db).execute({ userId, runId });

export async function findStep({ db, userId }: Scope, runId: string, name: string) {
  return (await one(db).execute({ userId, runId, name })).at(0);
}

type Begun = StepLease &
  Pick<StepRow, "title"> &
  Partial<Pick<StepRow, "takeovers" | "turnId" | "conversationId">>;

const begin = preparedWrite((db, step: Begun) => {
  const begun = { ...step, status: "running" as const, delivery: 0, written: "", leaseUntil: NEW_LEASE };
  return db
    .insert(steps)
    .values(begun)
    .onConflictDoUpdate({ target: [steps.runId, steps.name], set: begun });
});

/** The caller has found, in this change, that the run is its user's and the step free. */
export const beginStep = (change: Change, step: Begun): void => change.write(begin(step));

const end = preparedWrite((db, { runId, name, fence, ...ending }: StepLease & StepEnding) =>
  db
    .update(steps)
    .set({ ...ending, written: "", delivery: deliveryOf(runId), endedAt: NOW })
    .where(held({ runId, name, fence })),
);

/** Does nothing once the step has passed to another process, or has been ended with its run. */
export const endStep = (change: Change, lease: StepLease, ending: StepEnding): void =>
  change.write(end({ ...lease, ...ending }));

export function noteProgress(change: Change, lease: StepLease): void {
  change.write(change.db.update(steps).set({ takeovers: 0, leaseUntil: NEW_LEASE }).where(held(lease)));
}

/** What they had written is kept, to be read. */
export function failRunningSteps(change: Change, runId: string, error: string): void {
  const failed = { status: "failed" as const, error, errorCode: "conflict" as const, endedAt: NOW };
  change.write(
    change.db
      .update(steps)
      .set(failed)
      .where(and(eq(steps.runId, runId), isRunning)),
  );
}

/** Makes them free to be taken up afresh. The rows stay, so that their fences only ever rise. */
export function reopenFailedSteps(change: Change, runId: string): void {
  // A Cancel may have come between a turn's end and its step's. That turn is read, and not taken again.
  const turnId = sql`case when ${steps.status} = 'failed' then (select answer.id from ${entries} answer
    where answer.conversation_id = ${steps.conversationId} and answer.id = ${steps.turnId} and answer.outcome = 'done') end`;
  const cleared = { result: null, error: null, errorCode: null, costMicros: null, turnId, endedAt: null };
  const fresh = { status: "running" as const, fence: sql`${steps.fence} + 1`, takeovers: -1, written: "" };
  change.write(
    change.db
      .update(steps)
      .set({ ...cleared, ...fresh, leaseUntil: sql`now()` })
      .where(and(eq(steps.runId, runId), isNotNull(steps.error))),
  );
}

export async function saveWritten(db: Queries, lease: StepLease, written: string): Promise<void> {
  await db.update(steps).set({ written }).where(held(lease));
}

/** For another process to go on at once. */
export async function releaseStep(db: Queries, lease: StepLease): Promise<void> {
  await db.update(steps).set({ leaseUntil: sql`now()`, takeovers: -1 }).where(held(lease));
}

/** Renews these leases, whoever's they are, and gives back those that still hold. */
export async function renewSteps(db: Queries, leases: readonly StepLease[]): Promise<StepLease[]> {
  const column = (key: keyof StepLease) => sql.param(leases.map((lease) => lease[key]));
  const mine = sql`status = 'running' and (run_id, name, fence) in
    (select * from unnest(${column("runId")}::text[], ${column("name")}::text[], ${column("fence")}::int[]))`;
  // A row that a change is writing is passed over, since waiting for several at once could deadlock.
  const free = sql`select run_id, name from ${steps} where ${mine} for no key update skip locked`;
  await db.update(steps).set({ leaseUntil: NEW_LEASE }).where(sql`(run_id, name) in (${free})`);
  return db.select({ runId: steps.runId, name: steps.name, fence: steps.fence }).from(steps).where(mine);
}
