import { eq, getTableColumns, sql } from "drizzle-orm";
import type { Plan } from "@/engine/billing/catalogue";
import { billingAccounts } from "../schema/billing";
import type { Change, Scope } from "../scope";

const { paidPlan, complimentary, coreUntil } = billingAccounts;

/** The best plan that holds now. A subscription runs out by the clock, whether or not Stripe says so. */
export const PLAN = sql<Plan | null>`case
  when ${paidPlan} = 'founder' or ${complimentary} = 'founder' then 'founder'
  when ${coreUntil} > now() or ${complimentary} = 'core' then 'core' end`;

type Account = Omit<typeof billingAccounts.$inferSelect, "userId">;

const NO_ACCOUNT: Account = {
  complimentary: null,
  paidPlan: null,
  coreUntil: null,
  renewal: null,
  clearing: [],
};

export async function readBillingAccount({ db, userId }: Scope): Promise<Account & { plan: Plan | null }> {
  const { userId: _, ...columns } = getTableColumns(billingAccounts);
  const [row] = await db
    .select({ ...columns, plan: PLAN })
    .from(billingAccounts)
    .where(eq(billingAccounts.userId, userId));
  return row ?? { ...NO_ACCOUNT, plan: null };
}

export function saveBillingAccount(change: Change, set: Partial<Account>): void {
  change.write(
    change.db
      .insert(billingAccounts)
      .values({ ...set, userId: change.userId })
      .onConflictDoUpdate({ target: billingAccounts.userId, set }),
  );
}
