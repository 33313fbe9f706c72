import { and, desc, eq, lte, sql } from "drizzle-orm";
import { HISTORY_LENGTH, outcomeOf, type PastFiring, type Snapshot } from "@/engine/edcm/history";
import type { Verdict } from "@/engine/edcm/record";
import { insertMany } from "../insert-many";
import { edcmFirings, edcmSnapshots } from "../schema/edcm";
import type { Change, Scope } from "../scope";

type History = typeof edcmSnapshots | typeof edcmFirings;

function dropOldest(change: Change, table: History): void {
  const own = eq(table.userId, change.userId);
  const newestToGo = change.db
    .select({ seq: table.seq })
    .from(table)
    .where(own)
    .orderBy(desc(table.seq))
    .offset(HISTORY_LENGTH)
    .limit(1);
  change.write(change.db.delete(table).where(and(own, lte(table.seq, sql`(${newestToGo})`))));
}

const toRow = <Item extends { at: string }>(item: Item) => ({ ...item, at: new Date(item.at) });

export function appendSnapshots(change: Change, snapshots: readonly Snapshot[]): void {
  if (snapshots.length === 0) return;
  insertMany(change, edcmSnapshots, snapshots.map(toRow));
  dropOldest(change, edcmSnapshots);
}

export function appendFirings(change: Change, firings: readonly PastFiring[]): void {
  if (firings.length === 0) return;
  insertMany(change, edcmFirings, firings.map(toRow));
  dropOldest(change, edcmFirings);
}

/** The first message that follows an answer decides. An edit of it, or a second answer to it, changes nothing. */
export function settleFiring(change: Change, { answerId, directive, value, helped }: Verdict): void {
  const { db, userId } = change;
  change.write(
    db
      .update(edcmFirings)
      .set({ next: value, outcome: outcomeOf(helped) })
      .where(
        and(
          eq(edcmFirings.userId, userId),
          eq(edcmFirings.answerId, answerId),
          eq(edcmFirings.directive, directive),
          eq(edcmFirings.outcome, "pending"),
        ),
      ),
  );
}

const matching = (table: History, { userId }: Scope, conversationId?: string) =>
  and(
    eq(table.userId, userId),
    conversationId === undefined ? undefined : eq(table.conversationId, conversationId),
  );

function fromRow<Row extends { seq: number; userId: string; at: Date }>({
  seq: _seq,
  userId: _userId,
  at,
  ...row
}: Row) {
  return { ...row, at: at.toISOString() };
}

/** Oldest first. */
export async function listSnapshots(scope: Scope, conversationId?: string): Promise<Snapshot[]> {
  const own = matching(edcmSnapshots, scope, conversationId);
  return (await scope.db.select().from(edcmSnapshots).where(own).orderBy(edcmSnapshots.seq)).map(fromRow);
}

/** Newest first. */
export async function listFirings(scope: Scope, conversationId?: string): Promise<PastFiring[]> {
  const own = matching(edcmFirings, scope, conversationId);
  return (await scope.db.select().from(edcmFirings).where(own).orderBy(desc(edcmFirings.seq))).map(fromRow);
}
