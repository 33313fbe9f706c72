import type Stripe from "stripe";
import { type Customer, deleteCustomer, listPayments } from "@/db/stores/billing-customers";
import { entitlementOf, isLive, nextLook } from "@/engine/billing/entitlement";
import type { Checkout, Statement } from "@/engine/billing/statement";
import { AppError } from "@/engine/errors";
import { notify } from "@/lib/notifications/notify";
import type { Runtime } from "@/lib/runtime/runtime";
import { applyStatement } from "./apply-statement";
import { isLiveKey } from "./config";
import { readStatement } from "./read-statement";
import { isStripeError, openStripe, requireBilling } from "./stripe";
import { changeCustomer, withCustomer } from "./with-customer";

export async function expireCheckouts(stripe: Stripe, checkouts: readonly Checkout[]): Promise<void> {
  for (const { id } of checkouts.filter(({ state }) => state === "open")) {
    await stripe.checkout.sessions.expire(id).catch(async (error) => {
      if (!isStripeError(error) || error.statusCode !== 400) throw error;
      if ((await stripe.checkout.sessions.retrieve(id)).status === "expired") return;
      throw new AppError(
        "conflict",
        "A checkout of yours has just been paid. Look at it, and then try again.",
      );
    });
  }
}

export async function cancelSubscriptions(stripe: Stripe, { subscriptions }: Statement): Promise<void> {
  for (const { id } of subscriptions.filter(isLive)) await stripe.subscriptions.cancel(id);
}

/** Stops whatever would take money for nothing. */
async function putRight(runtime: Runtime, customer: Customer, statement: Statement, hasSeat: boolean) {
  const stripe = await openStripe(requireBilling(runtime));
  const { founderPayment } = entitlementOf(statement);
  const isUnwanted = ({ item }: Checkout) => !customer.userId || (item === "founder" && !hasSeat);
  await expireCheckouts(stripe, statement.checkouts.filter(isUnwanted));
  if (!customer.userId) await cancelSubscriptions(stripe, statement);
  else if (founderPayment && hasSeat) {
    for (const { id } of statement.subscriptions.filter((each) => isLive(each) && each.cancelAt === null))
      await stripe.subscriptions.update(id, { cancel_at_period_end: true });
  }
  if (!founderPayment || hasSeat) return;

  // A seat that was given up has been paid for after all, as when a refund fails. Stripe refunds a charge only once.
  await stripe.refunds.create({ charge: founderPayment.id });
  const title = "No Founder seat was left, so your payment has been refunded";
  if (customer.userId)
    await changeCustomer(runtime, customer, (change) =>
      notify(change, { kind: "budget", title, href: "/pricing" }),
    );
}

/** Reads the customer's records at Stripe, and makes a0p's agree. The caller holds the lease. */
export async function refreshCustomer(runtime: Runtime, customer: Customer): Promise<Statement> {
  const statement = await readStatement(await openStripe(requireBilling(runtime)), customer.id);
  const hasSeat = await changeCustomer(runtime, customer, (change) =>
    applyStatement(change, customer, statement, runtime.clock.now()),
  );
  await putRight(runtime, customer, statement, hasSeat);
  return statement;
}

export function planNextLook({ clock }: Runtime, customer: Customer, statement: Statement): void {
  customer.dueAt = new Date(nextLook(statement, clock.now()));
}

/** What was bought with test cards is worth nothing once the keys are live, so it counts as refunded. */
function forgetTestCustomer(runtime: Runtime, customer: Customer): Promise<void> {
  return changeCustomer(runtime, customer, async (change) => {
    const payments = (await listPayments(change)).map((each) => ({
      ...each,
      ...{ paidAt: each.paidAt.getTime(), refunded: each.paid, disputed: 0, lost: 0 },
    }));
    await applyStatement(
      change,
      customer,
      { checkouts: [], subscriptions: [], payments },
      runtime.clock.now(),
    );
    deleteCustomer(change, customer.id);
  });
}

export const isFromTestMode = (runtime: Runtime, { livemode }: Customer) =>
  !livemode && isLiveKey(requireBilling(runtime));

export function syncCustomer(runtime: Runtime, id: string): Promise<void> {
  return withCustomer(runtime, id, async (customer) => {
    if (isFromTestMode(runtime, customer)) return forgetTestCustomer(runtime, customer);
    planNextLook(runtime, customer, await refreshCustomer(runtime, customer));
  });
}
