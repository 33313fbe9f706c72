import { and, asc, eq, getTableColumns, gt, inArray, or, sql } from "drizzle-orm";
import type { TurnEvent } from "@/engine/turn/turn-event";
import { prepared, preparedInsert, preparedWrite } from "../prepared";
import { turnEvents, turns } from "../schema/turns";
import type { Change, Queries, Scope } from "../scope";

/** Short, because it is how long a turn stands still after a crash. Its holder renews it every second. */
const NEW_LEASE = sql`now() + interval '4 seconds'`;
const lapsed = sql<boolean>`${turns.leaseUntil} <= clock_timestamp()`;

export type TurnRow = typeof turns.$inferSelect;
export type OpenTurn = TurnRow & { lapsed: boolean };
export type TurnFlags = Pick<TurnRow, "id" | "fence" | "stopRequested" | "steered">;

const columns = { ...getTableColumns(turns), lapsed };
const ofUser = eq(turns.userId, sql.placeholder("userId"));
const own = ({ userId }: Pick<Scope, "userId">, id: string) =>
  and(eq(turns.id, id), eq(turns.userId, userId));

const allOfUser = prepared((db) =>
  db.select(columns).from(turns).where(ofUser).orderBy(asc(turns.createdAt)),
);
const byId = prepared((db) =>
  db
    .select(columns)
    .from(turns)
    .where(and(eq(turns.id, sql.placeholder("id")), ofUser)),
);

/** Oldest first. */
export function listOpenTurns({ db, userId }: Scope): Promise<OpenTurn[]> {
  return allOfUser(db).execute({ userId });
}

export async function findTurn({ db, userId }: Scope, id: string): Promise<OpenTurn | undefined> {
  const [turn] = await byId(db).execute({ userId, id });
  return turn;
}

const insert = preparedWrite((db, turn: typeof turns.$inferInsert) =>
  db.insert(turns).values({ ...turn, leaseUntil: NEW_LEASE }),
);

export function insertTurn(
  change: Change,
  turn: Pick<TurnRow, "id" | "conversationId" | "slot" | "status" | "fence" | "notices"> &
    Partial<Pick<TurnRow, "charter" | "surface">>,
): void {
  change.write(insert({ ...turn, userId: change.userId }));
}

export function updateTurn(
  change: Change,
  id: string,
  fields: Partial<
    Pick<
      TurnRow,
      | "status"
      | "slot"
      | "notices"
      | "steered"
      | "stopRequested"
      | "takeovers"
      | "fence"
      | "charter"
      | "surface"
    >
  >,
  lease?: "take" | "release",
): void {
  const leaseUntil = lease && (lease === "take" ? NEW_LEASE : sql`now()`);
  change.write(
    change.db
      .update(turns)
      .set({ ...fields, leaseUntil })
      .where(own(change, id)),
  );
}

const remove = preparedWrite((db, turn: Pick<TurnRow, "id" | "userId">) =>
  db.delete(turns).where(own(turn, turn.id)),
);

export function removeTurn(change: Change, id: string): void {
  change.write(remove({ id, userId: change.userId }));
}

const insertBatch = preparedInsert(turnEvents);

export function appendTurnEvents(change: Change, batch: typeof turnEvents.$inferInsert): void {
  change.write(insertBatch(batch));
}

/** The batches after the cursor, and the cursor to ask with next. */
export async function readTurnEvents(scope: Scope, turnId: string, after = 0) {
  const batches = await scope.db
    .select({ seq: turnEvents.seq, events: turnEvents.events })
    .from(turnEvents)
    .innerJoin(turns, eq(turns.id, turnEvents.turnId))
    .where(and(own(scope, turnId), gt(turnEvents.seq, after)))
    .orderBy(asc(turnEvents.seq));
  const events: TurnEvent[] = batches.flatMap((batch) => batch.events);
  return { events, cursor: batches.at(-1)?.seq ?? after };
}

/** Renews the leases that this process holds, whoever's they are, and says how those turns stand now. */
export async function renewLeases(db: Queries, held: { id: string; fence: number }[]): Promise<TurnFlags[]> {
  const ids = sql.param(held.map(({ id }) => id));
  const fences = sql.param(held.map(({ fence }) => fence));
  const mine = sql`(${turns.id}, ${turns.fence}) in (select * from unnest(${ids}::text[], ${fences}::int[]))`;
  // A row that a change is writing is passed over, since waiting for several at once could deadlock.
  const free = db
    .select({ id: turns.id })
    .from(turns)
    .where(and(mine, eq(turns.status, "running")))
    .for("no key update", { skipLocked: true });
  await db.update(turns).set({ leaseUntil: NEW_LEASE }).where(inArray(turns.id, free));
  const { id, fence, stopRequested, steered } = turns;
  return db
    .select({ id, fence, stopRequested, steered })
    .from(turns)
    .where(sql`${turns.id} = any(${ids}::text[])`);
}

/** Users with a turn that nobody is running, though somebody might. */
export async function usersWithIdleTurns(db: Queries): Promise<string[]> {
  // A message can wait behind an approval for days.
  const isNext = sql`not exists (
    select from ${turns} ahead where ahead.conversation_id = ${turns}.conversation_id and ahead.status <> 'queued')`;
  const rows = await db
    .selectDistinct({ userId: turns.userId })
    .from(turns)
    .where(or(and(eq(turns.status, "queued"), isNext), and(eq(turns.status, "running"), lapsed)));
  return rows.map(({ userId }) => userId);
}
