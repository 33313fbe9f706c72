import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import type { Report } from "@/engine/transcripts/report";
import { transcriptScans as scans } from "../schema/transcripts";
import type { Change, Scope } from "../scope";

export type ScanRow = typeof scans.$inferSelect;

const own = ({ userId }: Scope, id: string) => and(eq(scans.id, id), eq(scans.userId, userId));
const ofSource = ({ userId }: Scope, slug: string) => and(eq(scans.userId, userId), eq(scans.slug, slug));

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

export async function findScan(scope: Scope, id: string): Promise<ScanRow | undefined> {
  return (await scope.db.select().from(scans).where(own(scope, id)))[0];
}
