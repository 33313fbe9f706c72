import { and, asc, eq, sql } from "drizzle-orm";
import { pushDevices } from "../schema/notifications";
import type { Change, Scope } from "../scope";

export type DeviceRow = typeof pushDevices.$inferSelect;

const own = ({ userId }: Scope, id: string) => and(eq(pushDevices.id, id), eq(pushDevices.userId, userId));

export function readDevices({ db, userId }: Scope): Promise<DeviceRow[]> {
  return db
    .select()
    .from(pushDevices)
    .where(eq(pushDevices.userId, userId))
    .orderBy(asc(pushDevices.createdAt));
}

export function insertDevice(
  change: Change,
  device: Pick<DeviceRow, "id" | "name" | "digest" | "sealedSubscription">,
): void {
  change.write(change.db.insert(pushDevices).values({ ...device, userId: change.userId }));
}

export function notePush(change: Change, id: string, problem: string | null): void {
  const fields = problem ? { problem } : { problem, pushedAt: sql`now()` };
  change.write(change.db.update(pushDevices).set(fields).where(own(change, id)));
}

export function removeDevice(change: Change, id: string): void {
  change.write(change.db.delete(pushDevices).where(own(change, id)));
}
