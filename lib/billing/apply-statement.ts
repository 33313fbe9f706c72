import type { Change } from "@/db/scope";
import { readBillingAccount, saveBillingAccount } from "@/db/stores/billing-accounts";
import { type Customer, savePayments } from "@/db/stores/billing-customers";
import { releaseSeat, takeSeat } from "@/db/stores/billing-seats";
import { appendCredits, sumEntries } from "@/db/stores/credits";
import { wakeHeartbeat } from "@/db/stores/heartbeat";
import type { Plan } from "@/engine/billing/catalogue";
import {
  type Entitlement,
  entitlementOf,
  GRACE_DAYS,
  missingEntries,
  paidPlanOf,
} from "@/engine/billing/entitlement";
import type { Payment, Statement } from "@/engine/billing/statement";
import { notify } from "@/lib/notifications/notify";

const href = "/pricing";

async function enterCredits(change: Change, payments: Payment[]): Promise<void> {
  const ids = payments.map(({ id }) => id);
  for (const entry of missingEntries(payments, await sumEntries(change, ids))) {
    const { kind, micros } = entry;
    appendCredits(change, entry);
    change.audit({ type: "metric", action: "billing.credits", actor: "system", facts: { kind, micros } });
  }
}

async function savePlan(change: Change, entitlement: Entitlement, paidPlan: Plan | null): Promise<void> {
  const { coreUntil, renewal, clearing } = entitlement;
  const before = await readBillingAccount(change);
  saveBillingAccount(change, {
    paidPlan,
    renewal,
    clearing,
    coreUntil: coreUntil ? new Date(coreUntil) : null,
  });
  if (renewal?.state === "overdue" && paidPlan === "core") {
    const body = `Change your card under Manage billing. A plan goes on for ${GRACE_DAYS} days past what was paid for.`;
    const title = "Your payment for Core Access failed";
    notify(change, { kind: "budget", title, body, href, key: `billing:overdue:${renewal.at}` });
  }
  if (paidPlan === before.paidPlan) return;
  change.audit({ type: "decision", action: "billing.plan", actor: "system", facts: { plan: paidPlan } });
  if (paidPlan || before.complimentary) return wakeHeartbeat(change);
  const body = "The agent has stopped. You can still read and export everything.";
  notify(change, { kind: "budget", title: "Your plan has ended", body, href });
}

/** Brings payments, seat, credits and plan to what the statement says. Resolves to whether the customer has a seat. */
export async function applyStatement(
  change: Change,
  customer: Customer,
  statement: Statement,
  now: number,
): Promise<boolean> {
  const entitlement = entitlementOf(statement);
  savePayments(change, customer.id, statement.payments);
  if (!entitlement.needsSeat) releaseSeat(change, customer.id);
  const hasSeat = entitlement.needsSeat && (await takeSeat(change, customer.id));
  if (customer.userId) {
    await enterCredits(change, statement.payments);
    await savePlan(change, entitlement, paidPlanOf(entitlement, hasSeat, now));
  }
  return hasSeat;
}
