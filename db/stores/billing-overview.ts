import { eq, inArray } from "drizzle-orm";
import type { Plan } from "@/engine/billing/catalogue";
import { users } from "../schema/accounts";
import { billingAccounts } from "../schema/billing";
import type { Queries } from "../scope";
import { PLAN } from "./billing-accounts";
import { balanceOf } from "./credits";

export interface BillingOverview {
  /** The best that holds now, paid or not. */
  plan: Plan | null;
  /** The owner's gift. */
  complimentary: Plan | null;
  balanceMicros: number;
}

/** By user id, with an entry for each of them that exists. */
export async function readBillingOverview(
  db: Queries,
  userIds: readonly string[],
): Promise<Map<string, BillingOverview>> {
  const rows = await db
    .select({
      id: users.id,
      plan: PLAN,
      complimentary: billingAccounts.complimentary,
      balanceMicros: balanceOf(users.id),
    })
    .from(users)
    .leftJoin(billingAccounts, eq(billingAccounts.userId, users.id))
    .where(inArray(users.id, userIds));
  return new Map(rows.map(({ id, ...overview }) => [id, overview]));
}
