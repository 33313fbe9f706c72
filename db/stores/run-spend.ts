import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Limit } from "@/engine/budget/budget";
import { prepared } from "../prepared";
import { holds, modelCalls } from "../schema/model-calls";
import { runs } from "../schema/runs";
import type { Change, Scope } from "../scope";

const ofCalls = (amount: SQL) =>
  sql`(select ${amount} from ${modelCalls} calls where calls.run_id = ${runs}.id)`;

/** For a query of `runs`. The ledger is the authority, since it also has the calls that a crash cut off. */
export const runSpend = {
  costMicros: ofCalls(sql`coalesce(sum(cost_micros), 0)`).mapWith(Number),
  unpriced: ofCalls(sql`coalesce(bool_or(cost_micros is null), false)`).mapWith(Boolean),
};

const limitOfRun = prepared((db) => {
  const [runId, userId] = [sql.placeholder("runId"), sql.placeholder("userId")];
  const payer = sql`(select coalesce(own.for_run_id, own.id) from ${runs} own where own.id = ${runId})`;
  const sharers = sql`array(select sharer.id from ${runs} sharer where sharer.for_run_id = ${runs}.id) || ${runs}.id`;
  const spent = sql`(select coalesce(sum(cost_micros), 0) from ${modelCalls} calls where calls.run_id = any(${sharers}))`;
  const held = sql`(select coalesce(sum(micros), 0) from ${holds} held
    where held.user_id = ${userId} and held.hold ->> 'runId' = any(${sharers}))`;
  return db
    .select({
      most: sql`${runs.budgetMicros}`.mapWith(Number),
      spent: spent.mapWith(Number),
      held: held.mapWith(Number),
    })
    .from(runs)
    .where(and(eq(runs.id, payer), eq(runs.userId, userId), isNotNull(runs.budgetMicros)));
});

/** Empty for a run without a budget. One that another run's turn waits for shares that run's. */
export async function readRunLimit({ db, userId }: Scope, runId: string): Promise<Limit[]> {
  return (await limitOfRun(db).execute({ runId, userId })).map((row) => ({ scope: "run", ...row }));
}

/** The ended runs that made calls outside any turn, and that the SubCore has yet to hear of. It hears of each once. */
export async function takeUncountedRuns({ db, userId }: Change) {
  const ofOwnCalls = (amount: SQL) =>
    sql`(select coalesce(${amount}, 0) from ${modelCalls} calls where calls.turn_id = ${runs}.id)`.mapWith(
      Number,
    );
  const rows = await db
    .update(runs)
    .set({ counted: true })
    .where(and(eq(runs.userId, userId), sql`not ${runs.counted}`, isNotNull(runs.endedAt)))
    .returning({
      ...{ id: runs.id, status: runs.status, endedAt: runs.endedAt },
      calls: ofOwnCalls(sql`count(*)`),
      costMicros: ofOwnCalls(sql`sum(cost_micros)`),
      tokens: ofOwnCalls(sql`sum(input_tokens + output_tokens)`),
    });
  return rows.filter(({ calls }) => calls > 0).sort((a, b) => Number(a.endedAt) - Number(b.endedAt));
}
