import { and, eq, gt, sql } from "drizzle-orm";
import { dailySpend, departedSpend } from "../schema/model-calls";
import type { Change, Queries } from "../scope";

const costMicros = sql`sum(${dailySpend.ownerMicros})`.mapWith(Number);

/** Each UTC month (YYYY-MM) from a day on: what was spent on the owner's keys, by deleted accounts too. */
export async function costByMonth(db: Queries, from: string) {
  const { rows } = await db.execute<{ month: string; micros: string }>(sql`
    select to_char(day, 'YYYY-MM') as month, sum(owner_micros) as micros
    from (select day, owner_micros from ${dailySpend} union all select month, owner_micros from ${departedSpend}) spent
    where day >= ${from} group by 1`);
  return new Map(rows.map(({ month, micros }) => [month, Number(micros)]));
}

/** In the month that begins on that day. Deleted accounts share one entry, whose key is null. */
export async function costByUser(db: Queries, first: string): Promise<Map<string | null, number>> {
  const inMonth = sql`${dailySpend.day} >= ${first} and ${dailySpend.day} < ${first}::date + interval '1 month'`;
  const [present, departed] = await Promise.all([
    db
      .select({ userId: dailySpend.userId, costMicros })
      .from(dailySpend)
      .where(and(inMonth, gt(dailySpend.ownerMicros, 0)))
      .groupBy(dailySpend.userId),
    db
      .select({ userId: sql<null>`null`, costMicros: departedSpend.ownerMicros })
      .from(departedSpend)
      .where(eq(departedSpend.month, first)),
  ]);
  return new Map([...present, ...departed].map((row) => [row.userId, row.costMicros]));
}

/** Before a user's rows go. The owner has paid all the same, and it still counts toward the server's limit. */
export function keepCostOfDeparted({ db, userId, write }: Change): void {
  const month = sql`date_trunc('month', ${dailySpend.day})::date`;
  write(
    db
      .insert(departedSpend)
      .select(sql`select ${month}, sum(owner_micros) from ${dailySpend}
        where user_id = ${userId} and owner_micros > 0 group by 1 order by 1`)
      .onConflictDoUpdate({
        target: departedSpend.month,
        set: { ownerMicros: sql`${departedSpend.ownerMicros} + excluded.owner_micros` },
      }),
  );
}
