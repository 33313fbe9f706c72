import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import { users } from "../schema/accounts";
import { dailySpend } from "../schema/model-calls";
import type { Queries } from "../scope";
import { TODAY } from "./ledger";

/** Whoever has spent today, and the owner. `tally` changes whenever one of that user's limits has moved. */
export function listSpenders(db: Queries) {
  const { micros, unpricedTokens, ownerMicros } = dailySpend;
  const isOwner = sql<boolean>`${users.role} = 'owner'`;
  const ownersBill = sql`case when ${isOwner} then sum(${ownerMicros}) over () end`;
  return db
    .select({
      userId: users.id,
      isOwner,
      today: sql<string>`${TODAY}::text`,
      tally: sql<string>`concat_ws(' ', ${micros}, ${unpricedTokens}, ${ownersBill})`,
    })
    .from(users)
    .leftJoin(dailySpend, and(eq(dailySpend.userId, users.id), eq(dailySpend.day, TODAY)))
    .where(or(isOwner, isNotNull(dailySpend.userId)));
}
