import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import type { Report } from "@/engine/transcripts/report";
import { imports } from "../schema/imports";
import { transcriptScans as scans } from "../schema/transcripts";
import type { Change, Queries, Scope } from "../scope";
import { isFileOf } from "./transcript-sources";

export type ScanRow = typeof scans.$inferSelect;
/** Names a scan, and the process that may write to it. */
type Lease = Pick<ScanRow, "id" | "fence">;

const NEW_LEASE = sql`clock_timestamp() + interval '5 seconds'`;

const own = ({ userId }: Scope, id: string) => and(eq(scans.id, id), eq(scans.userId, userId));
const ofSource = ({ userId }: Scope, slug: string) => and(eq(scans.userId, userId), eq(scans.slug, slug));
const isRunning = eq(scans.status, "running");
const hasLapsed = sql`${scans.leaseUntil} <= now()`;
const held = ({ id, fence }: Lease) => and(eq(scans.id, id), eq(scans.fence, fence), isRunning);

/** Newest first. */
export const listScans = (scope: Scope, slug: string): Promise<ScanRow[]> =>
  scope.db.select().from(scans).where(ofSource(scope, slug)).orderBy(desc(scans.createdAt));

export function insertScan(
  { db, userId, write }: Change,
  row: Pick<ScanRow, "id" | "slug" | "options">,
): void {
  write(db.insert(scans).values({ ...row, userId, status: "running", createdAt: sql`clock_timestamp()` }));
}

export function updateScan(change: Change, id: string, values: Partial<ScanRow>): void {
  change.write(change.db.update(scans).set(values).where(own(change, id)));
}

export function removeScans(change: Change, slug: string, keptId = ""): void {
  change.write(change.db.delete(scans).where(and(ofSource(change, slug), ne(scans.id, keptId))));
}

/** It needs no change: the edition shows whether anything has been forgotten since the sum was begun. */
export async function keepReport(scope: Scope, { id, edition }: ScanRow, report: Report): Promise<void> {
  await scope.db
    .update(scans)
    .set({ report })
    .where(and(own(scope, id), eq(scans.edition, edition)));
}

export function dropReports({ db, userId, write }: Change, ids: string[]): void {
  const dropped = { report: null, edition: sql`${scans.edition} + 1` };
  write(
    db
      .update(scans)
      .set(dropped)
      .where(and(eq(scans.userId, userId), inArray(scans.id, ids))),
  );
}

/** Those of all users that need a process. One does not begin while a file of its source is being imported. */
export function listDueScans(db: Queries) {
  const isReady = sql`(${scans.filesDigest} is not null or not exists (select from ${imports}
    where ${imports.hasFile} and ${imports.status} = 'running' and ${isFileOf(scans.userId, scans.slug)}))`;
  return db
    .select({ id: scans.id, userId: scans.userId })
    .from(scans)
    .where(and(isRunning, hasLapsed, isReady))
    .orderBy(scans.createdAt);
}

export async function claimScan(db: Queries, id: string): Promise<ScanRow | undefined> {
  const claimed = {
    leaseUntil: NEW_LEASE,
    fence: sql`${scans.fence} + 1`,
    attempts: sql`${scans.attempts} + 1`,
  };
  return (
    await db
      .update(scans)
      .set(claimed)
      .where(and(eq(scans.id, id), isRunning, hasLapsed))
      .returning()
  )[0];
}

/** False if it has been replaced, or has passed to another process. In a change, it then cannot until that commits. */
export async function renewScan(db: Queries, lease: Lease, progress: number): Promise<boolean> {
  const renewed = { leaseUntil: NEW_LEASE, progress: sql`greatest(${scans.progress}, ${progress})` };
  return (await db.update(scans).set(renewed).where(held(lease)).returning({ id: scans.id })).length > 0;
}

export async function releaseScan(db: Queries, lease: Lease): Promise<void> {
  await db.update(scans).set({ leaseUntil: sql`now()`, attempts: 0 }).where(held(lease));
}
