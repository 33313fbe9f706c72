import { eq, lte, sql } from "drizzle-orm";
import type pg from "pg";
import { backupPlans } from "../schema/backups";
import type { Change, Queries, Scope } from "../scope";

export type BackupPlanRow = typeof backupPlans.$inferSelect;

/** The two keys of an advisory lock. It ends with the connection that writes the backup. */
const [LOCK_CLASS, LOCK_ID] = [0xa0b, 1];

export async function findBackupPlan({ db, userId }: Scope): Promise<BackupPlanRow | undefined> {
  return (await db.select().from(backupPlans).where(eq(backupPlans.userId, userId)))[0];
}

export function putBackupPlan(change: Change, plan: Omit<typeof backupPlans.$inferInsert, "userId">): void {
  change.write(
    change.db
      .insert(backupPlans)
      .values({ ...plan, userId: change.userId })
      .onConflictDoUpdate({ target: backupPlans.userId, set: plan }),
  );
}

export function updateBackupPlan(change: Change, fields: Partial<BackupPlanRow>): void {
  change.write(change.db.update(backupPlans).set(fields).where(eq(backupPlans.userId, change.userId)));
}

export function removeBackupPlan(change: Change): void {
  change.write(change.db.delete(backupPlans).where(eq(backupPlans.userId, change.userId)));
}

/** For a restored database, which must never remove the backups of the a0p that it came from. */
export async function beginNewSeries(db: Queries): Promise<void> {
  await db.update(backupPlans).set({ series: sql`default`, unfinished: 0, problem: null });
}

/** Puts a due backup off until `retryAt`, which stands if this process dies. */
export async function claimDueBackup(
  db: Queries,
  now: Date,
  retryAt: Date,
): Promise<BackupPlanRow | undefined> {
  return (
    await db.update(backupPlans).set({ dueAt: retryAt }).where(lte(backupPlans.dueAt, now)).returning()
  )[0];
}

export async function tryBackupLock(client: pg.Client): Promise<boolean> {
  const { rowCount } = await client.query(`select where pg_try_advisory_lock(${LOCK_CLASS}, ${LOCK_ID})`);
  return rowCount === 1;
}

export async function isBackingUp(db: Queries): Promise<boolean> {
  const { rowCount } = await db.execute(sql`select from pg_locks
    where locktype = 'advisory' and classid = ${LOCK_CLASS} and objid = ${LOCK_ID} and objsubid = 2
      and database = (select oid from pg_database where datname = current_database())`);
  return Boolean(rowCount);
}
