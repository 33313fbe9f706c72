import { and, asc, count, eq, isNotNull, isNull, lt, lte, type SQL, sql } from "drizzle-orm";
import { webhookDeliveries as deliveries } from "../schema/schedules";
import type { Change, Scope } from "../scope";

const { number, body, receivedAt } = deliveries;

const to = ({ userId }: Scope, scheduleId: string, which?: SQL) =>
  and(eq(deliveries.userId, userId), eq(deliveries.scheduleId, scheduleId), which);

/** How a webhook stands against its limits, and whether it has had this key. */
export async function tallyDeliveries(
  scope: Scope,
  scheduleId: string,
  { since, key }: { since: Date; key: string | null },
) {
  const [tally] = await scope.db
    .select({
      recent: count(sql`case when ${receivedAt} > ${since} then 1 end`),
      repeats: count(sql`case when ${deliveries.key} = ${key} then 1 end`),
      waiting: count(body),
      waitingBytes: sql`coalesce(sum(octet_length(${body})), 0)`.mapWith(Number),
    })
    .from(deliveries)
    .where(to(scope, scheduleId));
  return tally ?? { recent: 0, repeats: 0, waiting: 0, waitingBytes: 0 };
}

export async function countWaiting({ db, userId }: Scope): Promise<Map<string, number>> {
  const rows = await db
    .select({ id: deliveries.scheduleId, waiting: count() })
    .from(deliveries)
    .where(and(eq(deliveries.userId, userId), isNotNull(body)))
    .groupBy(deliveries.scheduleId);
  return new Map(rows.map(({ id, waiting }) => [id, waiting]));
}

export function insertDelivery(change: Change, row: Omit<typeof deliveries.$inferInsert, "userId">): void {
  change.write(change.db.insert(deliveries).values({ ...row, userId: change.userId }));
}

/** Oldest first. */
export function readWaiting(scope: Scope, scheduleId: string) {
  return scope.db
    .select({ number, body: sql<string>`${body}` })
    .from(deliveries)
    .where(to(scope, scheduleId, isNotNull(body)))
    .orderBy(asc(number));
}

export function eraseBodies(change: Change, scheduleId: string, through: number): void {
  const dealtWith = to(change, scheduleId, and(lte(number, through), isNotNull(body)));
  change.write(change.db.update(deliveries).set({ body: null }).where(dealtWith));
}

export function removeOldDeliveries(change: Change, scheduleId: string, before: Date): void {
  change.write(
    change.db.delete(deliveries).where(to(change, scheduleId, and(lt(receivedAt, before), isNull(body)))),
  );
}
