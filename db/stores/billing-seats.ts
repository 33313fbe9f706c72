import { count, eq, sql } from "drizzle-orm";
import { FOUNDER_SEATS } from "@/engine/billing/catalogue";
import { founderSeats, stripeCustomers } from "../schema/billing";
import type { Change, Scope } from "../scope";

/** Whether the customer has a seat now, be it an earlier one. Buyers take turns until this change commits. */
export async function takeSeat(change: Change, customerId: string): Promise<boolean> {
  const { db } = change;
  change.write({ toSQL: () => ({ sql: "select pg_advisory_xact_lock(1, 53)", params: [] }) });
  change.write(
    db
      .insert(founderSeats)
      .select(
        sql`select free, ${customerId}::text from generate_series(1, ${FOUNDER_SEATS}::int) free
          where free not in (select seat from ${founderSeats}) order by free limit 1`,
      )
      .onConflictDoNothing(),
  );
  return (await db.$count(founderSeats, eq(founderSeats.customerId, customerId))) > 0;
}

export function releaseSeat(change: Change, customerId: string): void {
  change.write(change.db.delete(founderSeats).where(eq(founderSeats.customerId, customerId)));
}

/** How many are neither sold nor held, and which is this user's. */
export async function readSeats({ db, userId }: Scope): Promise<{ left: number; own: number | null }> {
  const [row] = await db
    .select({
      taken: count(),
      own: sql<number | null>`min(${founderSeats.seat}) filter (where ${stripeCustomers.userId} = ${userId})`,
    })
    .from(founderSeats)
    .innerJoin(stripeCustomers, eq(stripeCustomers.id, founderSeats.customerId));
  return { left: FOUNDER_SEATS - (row?.taken ?? 0), own: row?.own ?? null };
}
