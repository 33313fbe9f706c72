import type Stripe from "stripe";
import { type Item, itemSchema, MICROS_PER_CENT } from "@/engine/billing/catalogue";
import type { Checkout, Payment, Statement, Subscription } from "@/engine/billing/statement";
import { allOf, idOf } from "./stripe";

type Session = Stripe.Checkout.Session;

const itemOf = (object: { metadata: Stripe.Metadata | null } | undefined) =>
  itemSchema.safeParse(object?.metadata?.a0p_item).data;

/** An inquiry (`warning_…`) takes no money. A status that is new is taken for an open dispute. */
const takesNoMoney = (status: string) =>
  status === "won" || status === "prevented" || /^warning_/.test(status);

function stateOf({ status, payment_intent: intent }: Session, paid: Stripe.Charge[]): Checkout["state"] {
  if (status === "open") return "open";
  if (status !== "complete" || !intent || typeof intent === "string") return "over";
  const hasFailed = intent.status === "canceled" || intent.status === "requires_payment_method";
  return hasFailed || paid.some((charge) => idOf(charge.payment_intent) === intent.id) ? "over" : "clearing";
}

export function checkoutOf(session: Session, item: Item, paid: Stripe.Charge[] = []): Checkout {
  const { id, url, created, expires_at: expires } = session;
  return {
    id,
    item,
    url,
    state: stateOf(session, paid),
    createdAt: created * 1000,
    expiresAt: expires * 1000,
  };
}

function paymentOf(charge: Stripe.Charge, item: Item | null, disputes: Stripe.Dispute[]): Payment {
  const amountOf = (some: Stripe.Dispute[]) => some.reduce((sum, { amount }) => sum + amount, 0);
  const taken = disputes.filter(({ status }) => !takesNoMoney(status));
  // A bank may dispute what has been refunded already.
  const rest = charge.amount - charge.amount_refunded;
  const lost = Math.min(rest, amountOf(taken.filter(({ status }) => status === "lost")));
  return {
    id: charge.id,
    item,
    paidAt: charge.created * 1000,
    paid: charge.amount * MICROS_PER_CENT,
    refunded: charge.amount_refunded * MICROS_PER_CENT,
    disputed: (Math.min(rest, amountOf(taken)) - lost) * MICROS_PER_CENT,
    lost: lost * MICROS_PER_CENT,
  };
}

function subscriptionOf(
  { id, status, items, cancel_at: cancelAt, cancel_at_period_end: endsWithPeriod }: Stripe.Subscription,
  invoices: Stripe.Invoice[],
  paid: Stripe.Charge[],
): Subscription {
  const own = invoices.filter(({ parent }) => idOf(parent?.subscription_details?.subscription) === id);
  const periodEnd = Math.max(0, ...items.data.map((item) => item.current_period_end)) * 1000;
  const paidFor = (invoice: Stripe.Invoice) => (charge: Stripe.Charge) =>
    invoice.payments?.data.some(({ payment }) =>
      payment.payment_intent
        ? idOf(payment.payment_intent) === idOf(charge.payment_intent)
        : idOf(payment.charge) === charge.id,
    );
  return {
    ...{ id, status, periodEnd },
    cancelAt: cancelAt ? cancelAt * 1000 : endsWithPeriod ? periodEnd : null,
    paidPeriods: own
      .filter((invoice) => invoice.status === "paid")
      .map((invoice) => ({
        // The invoice's own period is the one before.
        end: Math.max(0, ...invoice.lines.data.map(({ period }) => period.end)) * 1000,
        paymentIds: paid.filter(paidFor(invoice)).map((charge) => charge.id),
      })),
    hasOpenInvoice: own.some((invoice) => invoice.status === "open" || invoice.status === "draft"),
  };
}

/**
 * Reads a customer's records anew. Each is read after those that lead to it, so that a payment which is made
 * meanwhile is seen as an open checkout or as a payment, and never as neither.
 */
export async function readStatement(stripe: Stripe, customer: string): Promise<Statement> {
  const page = { customer, limit: 100 };
  const sessions = await allOf(stripe.checkout.sessions.list({ ...page, expand: ["data.payment_intent"] }));
  const subscriptions = await allOf(stripe.subscriptions.list({ ...page, status: "all" }));
  const invoices =
    subscriptions.length > 0 ? await allOf(stripe.invoices.list({ ...page, expand: ["data.payments"] })) : [];
  const charges = await allOf(stripe.charges.list(page));
  const paid = charges
    .filter(({ status, currency }) => status === "succeeded" && currency === "usd")
    .reverse();

  const ours = subscriptions
    .filter((subscription) => itemOf(subscription) === "core")
    .map((subscription) => subscriptionOf(subscription, invoices, paid));
  const forCore = ours.flatMap(({ paidPeriods }) => paidPeriods.flatMap(({ paymentIds }) => paymentIds));
  const payments: Payment[] = [];
  for (const charge of paid) {
    const intent = idOf(charge.payment_intent);
    const session = intent ? sessions.find((each) => idOf(each.payment_intent) === intent) : undefined;
    const item = forCore.includes(charge.id) ? "core" : (itemOf(session) ?? null);
    const disputes = charge.disputed ? await allOf(stripe.disputes.list({ charge: charge.id })) : [];
    payments.push(paymentOf(charge, item, disputes));
  }
  const checkouts = sessions.flatMap((session) => {
    const item = itemOf(session);
    return item ? [checkoutOf(session, item, paid)] : [];
  });
  return { checkouts, payments, subscriptions: ours };
}
