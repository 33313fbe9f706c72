import { and, desc, eq, inArray, isNull, lte, or, sql } from "drizzle-orm";
import type { Payment } from "@/engine/billing/statement";
import { secondsFromNow } from "../expiry";
import { payments, stripeCustomers } from "../schema/billing";
import type { Change, Queries, Scope } from "../scope";

const LEASE_SECONDS = 60;

export type Customer = typeof stripeCustomers.$inferSelect;

const isStillHeld = ({ id, fence }: Customer) =>
  and(eq(stripeCustomers.id, id), eq(stripeCustomers.fence, fence));

export async function findCustomerOf({ db, userId }: Scope): Promise<Customer | undefined> {
  const [row] = await db.select().from(stripeCustomers).where(eq(stripeCustomers.userId, userId));
  return row;
}

/** Of these ids, or all. */
export async function listCustomerIds(db: Queries, among?: string[]): Promise<string[]> {
  const { id } = stripeCustomers;
  const rows = await db
    .select({ id })
    .from(stripeCustomers)
    .where(among && inArray(id, among));
  return rows.map((row) => row.id);
}

/** Gives the user's customer, which is another one if a second request was faster. */
export async function insertCustomer(
  { db, userId }: Scope,
  customer: Pick<Customer, "id" | "livemode" | "dueAt">,
): Promise<string> {
  const [row] = await db
    .insert(stripeCustomers)
    .values({ ...customer, userId })
    .onConflictDoUpdate({ target: stripeCustomers.userId, set: { userId } })
    .returning({ id: stripeCustomers.id });
  return row?.id ?? customer.id;
}

/** Undefined while another has it. Should this process die, the customer is reconciled at `dueAt`. */
export async function leaseCustomer(db: Queries, id: string, dueAt: Date): Promise<Customer | undefined> {
  const { leaseUntil, fence } = stripeCustomers;
  const [row] = await db
    .update(stripeCustomers)
    .set({ leaseUntil: secondsFromNow(LEASE_SECONDS), fence: sql`${fence} + 1`, dueAt })
    .where(and(eq(stripeCustomers.id, id), or(isNull(leaseUntil), lte(leaseUntil, sql`now()`))))
    .returning();
  return row;
}

/** Whether the lease is still this holder's. In a transaction, nobody can then take it before the commit. */
export async function renewCustomerLease(db: Queries, customer: Customer): Promise<boolean> {
  const rows = await db
    .update(stripeCustomers)
    .set({ leaseUntil: secondsFromNow(LEASE_SECONDS) })
    .where(isStillHeld(customer))
    .returning({ id: stripeCustomers.id });
  return rows.length > 0;
}

export async function releaseCustomer(db: Queries, customer: Customer): Promise<void> {
  await db
    .update(stripeCustomers)
    .set({ leaseUntil: null, dueAt: customer.dueAt })
    .where(isStillHeld(customer));
}

/** Takes those that are longest overdue, and makes them due again at `retryAt`. */
export async function claimDueCustomers(db: Queries, now: Date, retryAt: Date, limit: number) {
  const { id, dueAt } = stripeCustomers;
  const due = sql`select id from ${stripeCustomers} where ${lte(dueAt, now)}
    order by due_at limit ${limit} for no key update skip locked`;
  const rows = await db
    .update(stripeCustomers)
    .set({ dueAt: retryAt })
    .where(sql`${id} = any(array(${due}))`)
    .returning({ id });
  return rows.map((row) => row.id);
}

/** With its payments and its seat. */
export function deleteCustomer(change: Change, id: string): void {
  change.write(change.db.delete(stripeCustomers).where(eq(stripeCustomers.id, id)));
}

export function savePayments(change: Change, customerId: string, all: readonly Payment[]): void {
  if (all.length === 0) return;
  change.write(
    change.db
      .insert(payments)
      .values(all.map((payment) => ({ ...payment, customerId, paidAt: new Date(payment.paidAt) })))
      .onConflictDoUpdate({
        target: payments.id,
        set: {
          item: sql`coalesce(excluded.item, ${payments.item})`,
          refunded: sql`excluded.refunded_micros`,
          disputed: sql`excluded.disputed_micros`,
          lost: sql`excluded.lost_micros`,
        },
      }),
  );
}

/** Newest first. */
export function listPayments({ db, userId }: Scope) {
  const { id, item, paidAt, paid, refunded, disputed, lost } = payments;
  return db
    .select({ id, item, paidAt, paid, refunded, disputed, lost })
    .from(payments)
    .innerJoin(stripeCustomers, eq(stripeCustomers.id, payments.customerId))
    .where(eq(stripeCustomers.userId, userId))
    .orderBy(desc(paidAt), id);
}
