import { and, desc, eq, sql } from "drizzle-orm";
import { SNAPSHOTS_KEPT } from "@/engine/seeds/snapshot";
import { preparedInsert, preparedWrite } from "../prepared";
import { type SealedSeed, seedSnapshots as snapshots } from "../schema/seeds";
import type { Change, Scope } from "../scope";

export type SnapshotRow = typeof snapshots.$inferSelect;

const insert = preparedInsert(snapshots);

const dropOldest = preparedWrite((db, values: { userId: string; regular: boolean; kept: number }) => {
  const ofKind = sql`user_id = ${values.userId} and (reason = 'interval') = ${values.regular}`;
  return db
    .delete(snapshots)
    .where(sql`id in (select id from ${snapshots} where ${ofKind} order by id desc offset ${values.kept})`);
});

export function insertSnapshot(change: Change, snapshot: Omit<SnapshotRow, "id" | "userId">): void {
  const { userId } = change;
  const regular = snapshot.reason === "interval";
  change.write(insert({ userId, ...snapshot }));
  change.write(dropOldest({ userId, regular, kept: SNAPSHOTS_KEPT[regular ? "interval" : "other"] }));
}

/** Newest first. */
export const readSnapshots = ({ db, userId }: Scope): Promise<SnapshotRow[]> =>
  db.select().from(snapshots).where(eq(snapshots.userId, userId)).orderBy(desc(snapshots.id));

export function rewriteSnapshot(change: Change, id: number, seeds: SealedSeed[]): void {
  const own = and(eq(snapshots.userId, change.userId), eq(snapshots.id, id));
  change.write(change.db.update(snapshots).set({ seeds }).where(own));
}
