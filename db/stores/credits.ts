import { and, type Column, desc, eq, gt, inArray, ne, type SQL, sql } from "drizzle-orm";
import type { CreditEntry } from "@/engine/billing/entitlement";
import { creditEntries } from "../schema/billing";
import type { Change, Scope } from "../scope";

type UserId = Column | string;

const ofLastEntry = (column: SQL, userId: UserId) =>
  sql<number>`coalesce((select last.${column} from ${creditEntries} last
    where last.user_id = ${userId} order by last.seq desc limit 1), 0)`.mapWith(Number);

export const balanceOf = (userId: UserId) => ofLastEntry(sql`balance_micros`, userId);

export async function readBalance({ db, userId }: Scope): Promise<number> {
  const [row] = await db.select({ balance: balanceOf(userId) }).from(sql`(select) one_row`);
  return row?.balance ?? 0;
}

/** The columns that put an entry at the ledger's end. The user's lock keeps that end still. */
export const nextInLedger = (userId: string, micros: SQL | number) => ({
  seq: sql`${ofLastEntry(sql`seq`, userId)} + 1`,
  balanceMicros: sql`${balanceOf(userId)} + ${micros}`,
});

export function appendCredits(change: Change, entry: CreditEntry & { note?: string }): void {
  const { db, userId } = change;
  change.write(db.insert(creditEntries).values({ ...entry, userId, ...nextInLedger(userId, entry.micros) }));
}

const sum = sql`sum(${creditEntries.micros})`.mapWith(Number);

/** What has been entered for each of these payments or gifts, by kind. */
export function sumEntries({ db, userId }: Scope, refs: string[]): Promise<CreditEntry[]> {
  const { kind, ref } = creditEntries;
  return db
    .select({ kind, ref, micros: sum })
    .from(creditEntries)
    .where(and(eq(creditEntries.userId, userId), sql`${kind} <> 'spend'`, inArray(ref, refs)))
    .groupBy(kind, ref);
}

/** Newest first. */
export async function listCreditChanges({ db, userId }: Scope, limit: number) {
  const { seq, kind, micros, note, createdAt } = creditEntries;
  return db
    .select({ seq, kind, micros, note, at: createdAt })
    .from(creditEntries)
    .where(and(eq(creditEntries.userId, userId), ne(kind, "spend")))
    .orderBy(desc(seq))
    .limit(limit);
}

/** What calls took on each UTC day, newest first. */
export function listCreditSpending({ db, userId }: Scope, days: number) {
  const { createdAt, kind, seq } = creditEntries;
  return db
    .select({
      seq: sql`max(${seq})`.mapWith(Number),
      micros: sum,
      at: sql`max(${createdAt})`.mapWith(createdAt),
    })
    .from(creditEntries)
    .where(and(eq(creditEntries.userId, userId), eq(kind, "spend")))
    .groupBy(sql`(${createdAt} at time zone 'utc')::date`)
    .orderBy(sql`1 desc`)
    .limit(days);
}

export function listEntriesAfter({ db, userId }: Scope, after: number, limit: number) {
  const { seq, kind, ref, micros, balanceMicros, note, createdAt } = creditEntries;
  return db
    .select({ seq, kind, ref, micros, balanceMicros, note, createdAt })
    .from(creditEntries)
    .where(and(eq(creditEntries.userId, userId), gt(seq, after)))
    .orderBy(seq)
    .limit(limit);
}
