import type { Scope } from "@/db/scope";
import { readBillingAccount } from "@/db/stores/billing-accounts";
import { listPayments } from "@/db/stores/billing-customers";
import { listEntriesAfter } from "@/db/stores/credits";

const ENTRIES_AT_ONCE = 5000;

/** The plan, every payment and the whole ledger of credits, in micro-dollars. */
export async function exportBilling(user: Scope) {
  const [account, payments] = await Promise.all([readBillingAccount(user), listPayments(user)]);
  const credits: Awaited<ReturnType<typeof listEntriesAfter>> = [];
  for (;;) {
    const page = await listEntriesAfter(user, credits.at(-1)?.seq ?? 0, ENTRIES_AT_ONCE);
    credits.push(...page);
    if (page.length < ENTRIES_AT_ONCE) return { ...account, payments, credits };
  }
}
