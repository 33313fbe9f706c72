import { and, desc, eq, inArray, ne, or, sql } from "drizzle-orm";
import { secondsFromNow } from "../expiry";
import { imports } from "../schema/imports";
import type { Change, Queries, Scope } from "../scope";

export type ImportRow = typeof imports.$inferSelect;

/** Longer than any request may take. */
const RECEIVING_SECONDS = 2 * 3600;

const own = ({ userId }: Scope, id: string) => and(eq(imports.id, id), eq(imports.userId, userId));
const isShown = ne(imports.status, "receiving");
const isRunning = eq(imports.status, "running");

export async function findImport(scope: Scope, id: string): Promise<ImportRow | undefined> {
  const [row] = await scope.db
    .select()
    .from(imports)
    .where(and(own(scope, id), isShown));
  return row;
}

/** Newest first. */
export function listImportRows({ db, userId }: Scope, limit: number): Promise<ImportRow[]> {
  return db
    .select()
    .from(imports)
    .where(and(eq(imports.userId, userId), isShown))
    .orderBy(desc(imports.createdAt))
    .limit(limit);
}

export async function sumWaitingBytes({ db, userId }: Scope): Promise<number> {
  const [row] = await db
    .select({ bytes: sql`coalesce(sum(${imports.size}), 0)`.mapWith(Number) })
    .from(imports)
    .where(and(eq(imports.userId, userId), isRunning));
  return row?.bytes ?? 0;
}

export function insertImport(change: Change, row: Pick<ImportRow, "id" | "filename">): void {
  const { db, userId } = change;
  const counts = { imported: 0, grown: 0, skipped: 0, failed: 0, messages: 0 };
  const receivingUntil = secondsFromNow(RECEIVING_SECONDS);
  change.write(db.insert(imports).values({ ...row, userId, status: "receiving", counts, receivingUntil }));
}

/** Its place in the queue is that of the upload's end, so that it cannot overtake one that has begun. */
export function queueImport(change: Change, id: string, size: number): void {
  const queued = {
    status: "running" as const,
    size,
    createdAt: sql`clock_timestamp()`,
  };
  change.write(change.db.update(imports).set(queued).where(own(change, id)));
}

export function updateImport(change: Change, id: string, values: Partial<ImportRow>): void {
  change.write(change.db.update(imports).set(values).where(own(change, id)));
}

/** Of all users: the imports that have ended, and the uploads that broke off, whose file is still there. */
export function listSpentUploads(db: Queries) {
  const brokeOff = and(eq(imports.status, "receiving"), sql`${imports.receivingUntil} <= now()`);
  return db
    .select({ id: imports.id })
    .from(imports)
    .where(and(sql`${imports.hasFile}`, or(inArray(imports.status, ["done", "failed"]), brokeOff)))
    .limit(100);
}

/** An upload that never became an import leaves no row. */
export async function noteFileRemoved(db: Queries, id: string): Promise<void> {
  await db.delete(imports).where(and(eq(imports.id, id), eq(imports.status, "receiving")));
  await db.update(imports).set({ hasFile: false }).where(eq(imports.id, id));
}

export function listKeptUploads({ db, userId }: Scope) {
  return db
    .select({ id: imports.id })
    .from(imports)
    .where(and(eq(imports.userId, userId), sql`${imports.hasFile}`));
}
