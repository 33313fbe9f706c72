import { and, desc, eq, inArray, ne, or, sql } from "drizzle-orm";
import { secondsFromNow } from "../expiry";
import { imports } from "../schema/imports";
import type { Change, Queries, Scope } from "../scope";

export type ImportRow = typeof imports.$inferSelect;
/** Names an import, and the process that may write to it. */
export type Lease = Pick<ImportRow, "id" | "fence">;

const NEW_LEASE = sql`clock_timestamp() + interval '5 seconds'`;
/** Longer than any request may take. */
const RECEIVING_SECONDS = 2 * 3600;

const own = ({ userId }: Scope, id: string) => and(eq(imports.id, id), eq(imports.userId, userId));
const isShown = ne(imports.status, "receiving");
const isRunning = eq(imports.status, "running");
const hasLapsed = sql`${imports.leaseUntil} <= now()`;
const held = ({ id, fence }: Lease) => and(eq(imports.id, id), eq(imports.fence, fence), isRunning);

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
  const leaseUntil = secondsFromNow(RECEIVING_SECONDS);
  change.write(db.insert(imports).values({ ...row, userId, status: "receiving", counts, leaseUntil }));
}

/** Its place in the queue is that of the upload's end, so that it cannot overtake one that has begun. */
export function queueImport(change: Change, id: string, size: number): void {
  const queued = {
    status: "running" as const,
    size,
    leaseUntil: sql`now()`,
    createdAt: sql`clock_timestamp()`,
  };
  change.write(change.db.update(imports).set(queued).where(own(change, id)));
}

export function updateImport(change: Change, id: string, values: Partial<ImportRow>): void {
  change.write(change.db.update(imports).set(values).where(own(change, id)));
}

/** Undefined if the lease has passed to another process. In a change, it then cannot until that commits. */
export async function renewImport(db: Queries, lease: Lease): Promise<{ cancelled: boolean } | undefined> {
  const [row] = await db
    .update(imports)
    .set({ leaseUntil: NEW_LEASE })
    .where(held(lease))
    .returning({ cancelled: imports.cancelled });
  return row;
}

export async function releaseImport(db: Queries, lease: Lease): Promise<void> {
  await db.update(imports).set({ leaseUntil: sql`now()`, attempts: 0 }).where(held(lease));
}

/** Those of all users that need a process: to run them, or to delete their file. A user's run one at a time. */
export function listDueImports(db: Queries) {
  const isFirst = sql`not exists (select from ${imports} earlier where earlier.has_file and earlier.status = 'running'
    and earlier.user_id = ${imports}.user_id and (earlier.created_at, earlier.id) < (${imports}.created_at, ${imports}.id))`;
  const hasEnded = inArray(imports.status, ["done", "failed"]);
  return db
    .select({ id: imports.id, status: imports.status })
    .from(imports)
    .where(
      and(sql`${imports.hasFile}`, or(hasEnded, and(hasLapsed, or(ne(imports.status, "running"), isFirst)))),
    )
    .orderBy(imports.createdAt)
    .limit(100);
}

export async function claimImport(db: Queries, id: string): Promise<ImportRow | undefined> {
  const [row] = await db
    .update(imports)
    .set({ leaseUntil: NEW_LEASE, fence: sql`${imports.fence} + 1`, attempts: sql`${imports.attempts} + 1` })
    .where(and(eq(imports.id, id), isRunning, hasLapsed))
    .returning();
  return row;
}

/** An upload that never became an import leaves no row. */
export async function noteFileRemoved(db: Queries, id: string): Promise<void> {
  await db.delete(imports).where(and(eq(imports.id, id), eq(imports.status, "receiving")));
  await db.update(imports).set({ hasFile: false }).where(eq(imports.id, id));
}
