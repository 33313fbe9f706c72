import { desc, eq, sql } from "drizzle-orm";
import { payments, stripeCustomers } from "../schema/billing";
import type { Queries } from "../scope";

/** Before Stripe's fees. A refund or a lost dispute counts in the month of its payment. */
const netMicros = sql`sum(${payments.paid} - ${payments.refunded} - ${payments.lost})`.mapWith(Number);
const monthPaid = sql<string>`to_char(${payments.paidAt} at time zone 'utc', 'YYYY-MM')`;

/** Each UTC month (YYYY-MM) that had a payment, newest first. */
export function revenueByMonth(db: Queries): Promise<{ month: string; netMicros: number }[]> {
  return db
    .select({ month: monthPaid, netMicros })
    .from(payments)
    .groupBy(monthPaid)
    .orderBy(desc(monthPaid));
}

/** In one month (YYYY-MM) or in all, largest first. Deleted accounts share one row, whose `userId` is null. */
export function revenueByUser(
  db: Queries,
  month?: string,
): Promise<{ userId: string | null; netMicros: number }[]> {
  return db
    .select({ userId: stripeCustomers.userId, netMicros })
    .from(payments)
    .innerJoin(stripeCustomers, eq(stripeCustomers.id, payments.customerId))
    .where(month === undefined ? undefined : eq(monthPaid, month))
    .groupBy(stripeCustomers.userId)
    .orderBy(desc(netMicros));
}
