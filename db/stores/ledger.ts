import { and, eq, isNull, notExists, or, sql } from "drizzle-orm";
import { type Charge, chargeEvent, type Hold, worstCase } from "@/engine/budget/ledger";
import type { Metered } from "@/engine/model/usage";
import { preparedWrite } from "../prepared";
import { creditEntries } from "../schema/billing";
import { dailySpend, holds, modelCalls } from "../schema/model-calls";
import { turns } from "../schema/turns";
import type { Change, Queries, Scope } from "../scope";
import { balanceOf, nextInLedger } from "./credits";

export const TODAY = sql`(now() at time zone 'utc')::date`;
export const THIS_MONTH = sql`date_trunc('month', now() at time zone 'utc')::date`;
const NEW_LEASE = sql`now() + interval '5 seconds'`;

type Amounts = Pick<typeof dailySpend.$inferSelect, "micros" | "ownerMicros" | "unpricedTokens">;

function amountsOf({ ownerPays }: Hold, { costMicros, usage }: Metered): Amounts {
  const micros = costMicros ?? 0;
  return {
    micros,
    ownerMicros: ownerPays ? micros : 0,
    unpricedTokens: costMicros === null ? usage.input + usage.output : 0,
  };
}

const insert = preparedWrite((db, row: Omit<typeof holds.$inferInsert, "leaseUntil">) =>
  db.insert(holds).values({ ...row, leaseUntil: NEW_LEASE }),
);

export function insertHold(change: Change, hold: Hold, turnId: string | undefined): void {
  change.write(
    insert({ id: hold.id, userId: change.userId, turnId, hold, ...amountsOf(hold, worstCase(hold)) }),
  );
}

const remove = preparedWrite((db, { id, userId }: { id: string; userId: string }) =>
  db.delete(holds).where(and(eq(holds.id, id), eq(holds.userId, userId))),
);

/** For a call that was never made. */
export function releaseHold(change: Change, { id }: Hold): void {
  change.write(remove({ id, userId: change.userId }));
}

/** How a member pays for a call: from the allowance, and then in credits. What neither covers falls to the owner. */
function paymentFor(db: Queries, { id, userId, ownerMicros }: Settlement, allowanceMicros: number) {
  const used = sql`select coalesce(sum(allowance_micros), 0) from ${dailySpend}
    where user_id = ${userId} and day >= ${THIS_MONTH}`;
  const included = sql`least(${ownerMicros}::bigint, greatest(${allowanceMicros}::bigint - (${used}), 0))`;
  const { seq, balanceMicros } = nextInLedger(userId, sql`-credits`);
  const debited = db.$with("debited", {}).as(
    sql`insert into ${creditEntries} (user_id, seq, kind, ref, micros, balance_micros)
      select user_id, ${seq}, 'spend', ${id}, -credits, ${balanceMicros}
      from entered, least(${ownerMicros}::bigint - ${included}, ${balanceOf(userId)}) credits where credits > 0`,
  );
  return { included, debited };
}

type Settlement = typeof modelCalls.$inferInsert & Amounts & Pick<Hold, "allowanceMicros">;

// One statement, in which a call counts only the first time: a process that was given up for dead may wake and settle.
const settle = preparedWrite((db, row: Settlement) => {
  const { micros, ownerMicros, unpricedTokens, allowanceMicros, ...call } = row;
  const released = db
    .$with("released")
    .as(db.delete(holds).where(eq(holds.id, call.id)).returning({ id: holds.id }));
  const entered = db
    .$with("entered")
    .as(db.insert(modelCalls).values(call).onConflictDoNothing().returning({ userId: modelCalls.userId }));
  const payment = allowanceMicros === undefined ? undefined : paymentFor(db, row, allowanceMicros);
  return db
    .with(released, entered, ...(payment ? [payment.debited] : []))
    .insert(dailySpend)
    .select(
      sql`select user_id, ${TODAY}, ${micros}::bigint, ${ownerMicros}::bigint, ${unpricedTokens}::bigint,
        ${payment?.included ?? sql`0`} from entered`,
    )
    .onConflictDoUpdate({
      target: [dailySpend.userId, dailySpend.day],
      set: {
        micros: sql`${dailySpend.micros} + excluded.micros`,
        ownerMicros: sql`${dailySpend.ownerMicros} + excluded.owner_micros`,
        unpricedTokens: sql`${dailySpend.unpricedTokens} + excluded.unpriced_tokens`,
        allowanceMicros: sql`${dailySpend.allowanceMicros} + excluded.allowance_micros`,
      },
    });
});

export function settleHold(change: Change, charge: Charge, turnId: string | undefined): void {
  const { hold, outcome, metered, savedTokens = 0 } = charge;
  const { id, conversationId, runId, cause, slot, provider, model, allowanceMicros } = hold;
  const { usage, costMicros, estimated } = metered;
  change.write(
    settle({
      ...{ id, userId: change.userId, conversationId, turnId, runId, cause, slot, provider, model },
      ...{ outcome, costMicros, estimated, savedTokens, allowanceMicros },
      inputTokens: usage.input,
      cacheReadTokens: usage.cacheRead,
      cacheWriteTokens: usage.cacheWrite,
      outputTokens: usage.output,
      reasoningTokens: usage.reasoning,
      ...amountsOf(hold, metered),
    }),
  );
  change.audit(chargeEvent(charge, turnId));
}

/** Makes every user's reservations take turns until this change commits. Take it last, after the user's own lock. */
export function lockInstanceBudget(change: Change): void {
  change.write({ toSQL: () => ({ sql: "select pg_advisory_xact_lock(1, 1)", params: [] }) });
}

export async function listTurnHolds({ db, userId }: Scope, turnId: string): Promise<Hold[]> {
  const rows = await db
    .select({ hold: holds.hold })
    .from(holds)
    .where(and(eq(holds.userId, userId), eq(holds.turnId, turnId)));
  return rows.map(({ hold }) => hold);
}

export async function renewHolds(db: Queries, ids: readonly string[]): Promise<void> {
  // A hold that is being settled is passed over, since waiting for several at once could deadlock.
  const free = sql`select id from ${holds} where id = any(${sql.param(ids)}::text[]) for no key update skip locked`;
  await db.update(holds).set({ leaseUntil: NEW_LEASE }).where(sql`${holds.id} in (${free})`);
}

/** The holds that nobody is going to settle: every user's, or one user's. */
export function listAbandonedHolds(db: Queries, userId?: string) {
  const itsTurn = db.select({ id: turns.id }).from(turns).where(eq(turns.id, holds.turnId));
  return db
    .select({ userId: holds.userId, turnId: holds.turnId, hold: holds.hold })
    .from(holds)
    .where(
      and(
        userId === undefined ? undefined : eq(holds.userId, userId),
        sql`${holds.leaseUntil} <= clock_timestamp()`,
        or(isNull(holds.turnId), notExists(itsTurn)),
      ),
    );
}
