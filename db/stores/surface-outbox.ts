import { hash, randomUUID } from "node:crypto";
import { and, asc, desc, eq, getTableColumns, lt, sql } from "drizzle-orm";
import { type Address, laneOf, NOTHING_POSTED } from "@/engine/surfaces/letter";
import { SURFACE_LIMITS, type Surface } from "@/engine/surfaces/surface";
import { approvals } from "../schema/approvals";
import { surfaceOutbox } from "../schema/surfaces";
import { turns } from "../schema/turns";
import type { Change, Queries, Scope } from "../scope";
import { type BotLease, stillHeld } from "./surface-bots";

const { id, lane, number, status, dueAt } = surfaceOutbox;

export type LetterRow = typeof surfaceOutbox.$inferSelect;

const ofUser = ({ userId }: Scope) => eq(surfaceOutbox.userId, userId);
const isOpen = eq(status, "open");
const isFailed = eq(status, "failed");
/** It waits for something that may take days, and holds up no later letter meanwhile. */
const isParked = sql`(
  exists (select from ${turns} t where t.id = ${surfaceOutbox.turnId} and t.status = 'queued')
  or exists (select from ${approvals} a where a.id = ${surfaceOutbox.approvalId} and a.status = 'pending'))`;

/** To await, or for `Change.write`. A turn's answer goes to a chat once, however many of its messages came from there. */
export function letterInsert(
  { db, userId }: { db: Queries; userId: string | null },
  address: Address,
  letter: LetterRow["letter"],
) {
  const { surface, accountId, place } = address;
  const lane = laneOf(address, letter);
  const turnId = letter.kind === "answer" ? letter.turnId : undefined;
  const once = turnId ?? (letter.kind === "approval" ? letter.approvalId : undefined);
  const id = once ? hash("sha256", [once, surface, lane].join(), "hex") : randomUUID();
  return db
    .insert(surfaceOutbox)
    .values({ id, surface, userId, accountId, place, lane, letter, turnId, posted: NOTHING_POSTED })
    .onConflictDoNothing();
}

export function queueLetter(change: Change, address: Address, letter: LetterRow["letter"]): void {
  change.write(letterInsert(change, address, letter));
}

/** The first letter of each lane, if its time has come. */
export async function listNextLetters(db: Queries, surface: Surface): Promise<LetterRow[]> {
  const firsts = await db
    .selectDistinctOn([lane], { ...getTableColumns(surfaceOutbox), isDue: sql<boolean>`${dueAt} <= now()` })
    .from(surfaceOutbox)
    .where(and(eq(surfaceOutbox.surface, surface), isOpen, sql`not ${isParked}`))
    .orderBy(lane, asc(number));
  return firsts.filter(({ isDue }) => isDue);
}

/** A short wait, as after a rate limit, is worth staying awake for. */
export const surfacesWithLetters = (db: Queries) =>
  db
    .select({ surface: surfaceOutbox.surface })
    .from(surfaceOutbox)
    .where(and(isOpen, sql`${dueAt} <= now() + interval '20 seconds' and not ${isParked}`));

type LetterFields = Partial<Pick<LetterRow, "letter" | "posted" | "approvalId" | "tries" | "problem">>;

/** To await, or for `Change.write`. It changes nothing once another process holds the bot. */
export function letterUpdate(
  db: Queries,
  lease: BotLease,
  letterId: string,
  fields: LetterFields,
  waitMs = 0,
) {
  return db
    .update(surfaceOutbox)
    .set({ ...fields, dueAt: sql`now() + make_interval(secs => ${waitMs / 1000})` })
    .where(and(eq(id, letterId), stillHeld(lease)));
}

export function failLetter(change: Change, letterId: string, problem: string): void {
  const failed = { status: "failed" as const, problem, dueAt: sql`now()` };
  change.write(
    change.db
      .update(surfaceOutbox)
      .set(failed)
      .where(and(ofUser(change), eq(id, letterId))),
  );
}

export const hasLetter = async (db: Queries, letterId: string) =>
  (await db.$count(surfaceOutbox, eq(id, letterId))) > 0;

export async function removeLetter(db: Queries, letterId: string): Promise<void> {
  await db.delete(surfaceOutbox).where(eq(id, letterId));
}

/** The turns whose answers are owed to a chat app, and where. */
export function listOwedAnswers(scope: Scope) {
  const { turnId, surface, place } = surfaceOutbox;
  return scope.db
    .select({ turnId, surface, place })
    .from(surfaceOutbox)
    .where(and(ofUser(scope), isOpen, sql`${turnId} is not null`));
}

/** Newest first. */
export function listFailedLetters(scope: Scope, limit: number): Promise<LetterRow[]> {
  return scope.db
    .select()
    .from(surfaceOutbox)
    .where(and(ofUser(scope), isFailed))
    .orderBy(desc(number))
    .limit(limit);
}

export const countWaitingLetters = (scope: Scope) =>
  scope.db.$count(surfaceOutbox, and(ofUser(scope), isOpen, sql`not ${isParked}`));

/** False if there is no such letter. */
export async function reopenLetter(change: Change, letterId: string): Promise<boolean> {
  const { rowCount } = await change.db
    .update(surfaceOutbox)
    .set({ status: "open", tries: 0, dueAt: sql`now()` })
    .where(and(ofUser(change), isFailed, eq(id, letterId)));
  return rowCount === 1;
}

/** False if there is no such letter. */
export async function removeFailedLetter(change: Change, letterId: string): Promise<boolean> {
  const { rowCount } = await change.db
    .delete(surfaceOutbox)
    .where(and(ofUser(change), isFailed, eq(id, letterId)));
  return rowCount === 1;
}

export function removeLettersTo(change: Change, { surface, accountId }: Omit<Address, "place">): void {
  const theirs = and(eq(surfaceOutbox.surface, surface), eq(surfaceOutbox.accountId, accountId));
  change.write(change.db.delete(surfaceOutbox).where(and(ofUser(change), theirs)));
}

/** Every user's: deletes what was given up long ago, and lists what no bot has tried for a day. */
export async function expireLetters(db: Queries): Promise<LetterRow[]> {
  const before = (days: number) => lt(dueAt, sql`now() - make_interval(days => ${days})`);
  await db.delete(surfaceOutbox).where(and(isFailed, before(SURFACE_LIMITS.keptDays)));
  // The time for which a letter is parked does not count against it.
  await db.update(surfaceOutbox).set({ dueAt: sql`now()` }).where(and(isOpen, isParked));
  return db
    .select()
    .from(surfaceOutbox)
    .where(and(isOpen, before(1)));
}
