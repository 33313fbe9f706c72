import { and, eq, isNull, lt, lte, sql } from "drizzle-orm";
import { stripeEvents } from "../schema/billing";
import type { Queries } from "../scope";

const { id, attempts, dueAt, createdAt } = stripeEvents;

/** Stripe resends an event for at most 30 days, and acting on one twice is harmless. */
const KEPT = sql`interval '90 days'`;

export type StoredEvent = typeof stripeEvents.$inferSelect;

export async function insertStripeEvent(db: Queries, event: typeof stripeEvents.$inferInsert): Promise<void> {
  await db.insert(stripeEvents).values(event).onConflictDoNothing();
}

/** Each is due again, after a pause that doubles from 5 seconds to an hour, unless it is marked as done. */
export function claimStripeEvents(db: Queries, now: Date, limit: number): Promise<StoredEvent[]> {
  const due = sql`select id from ${stripeEvents} where ${lte(dueAt, now)}
    order by due_at limit ${limit} for no key update skip locked`;
  const pause = sql`make_interval(secs => least(5 * 2 ^ least(${attempts}, 10), 3600))`;
  return db
    .update(stripeEvents)
    .set({ attempts: sql`${attempts} + 1`, dueAt: sql`${now.toISOString()}::timestamptz + ${pause}` })
    .where(sql`${id} = any(array(${due}))`)
    .returning();
}

export async function finishStripeEvent(db: Queries, eventId: string): Promise<void> {
  await db.update(stripeEvents).set({ dueAt: null }).where(eq(id, eventId));
}

export async function removeOldStripeEvents(db: Queries): Promise<void> {
  await db.delete(stripeEvents).where(and(isNull(dueAt), lt(createdAt, sql`now() - ${KEPT}`)));
}
