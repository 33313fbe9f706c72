import { randomBytes } from "node:crypto";

export const DAY = 86_400;
const MONTH = 30 * DAY;

/** A Stripe account's records, and what buyers, banks and time do to them. Each change adds its events to `events`. */
export function createAccount(livemode: boolean, clock: () => number) {
  const objects = new Map();
  const events = [];
  const now = () => Math.floor(clock() / 1000);
  const newId = (prefix) => `${prefix}_${randomBytes(12).toString("hex")}`;
  const get = (id) => objects.get(id);
  /** Newest first, as Stripe lists them. */
  const all = (object, where = {}) =>
    [...objects.values()]
      .filter(
        (each) => each.object === object && Object.entries(where).every(([key, is]) => each[key] === is),
      )
      .reverse();

  function add(object, prefix, fields) {
    const made = { id: newId(prefix), object, livemode, created: now(), metadata: {}, ...fields };
    return objects.set(made.id, made).get(made.id);
  }

  /** The payload is the object as it was then, and so is stale by the time a late event comes. */
  function change(object, fields, type) {
    Object.assign(object, fields);
    const { payments: _onlyIfExpanded, ...payload } = structuredClone(object);
    events.push({
      id: newId("evt"),
      object: "event",
      type,
      livemode,
      created: now(),
      data: { object: payload },
    });
    return object;
  }

  function startCharge(customer, amount) {
    const intent = add("payment_intent", "pi", { customer, amount, status: "processing" });
    const fields = { customer, amount, currency: "usd", amount_refunded: 0, disputed: false };
    add("charge", "ch", { ...fields, payment_intent: intent.id, status: "pending" });
    return intent.id;
  }

  const invoicesOf = ({ id }) =>
    all("invoice").filter(({ parent }) => parent.subscription_details.subscription === id);
  const intentOf = (session) =>
    session.payment_intent ?? get(session.invoice).payments.data[0].payment.payment_intent;
  const chargeOf = (intent) => all("charge", { payment_intent: intent })[0];

  function endCharge(intent, succeeds) {
    get(intent).status = succeeds ? "succeeded" : "requires_payment_method";
    const status = succeeds ? "succeeded" : "failed";
    return change(chargeOf(intent), { status }, `charge.${status}`);
  }

  function startInvoice(subscription) {
    const [{ price, current_period_start: start, current_period_end: end }] = subscription.items.data;
    const payment = {
      type: "payment_intent",
      payment_intent: startCharge(subscription.customer, price.unit_amount),
    };
    return add("invoice", "in", {
      customer: subscription.customer,
      status: "open",
      period_end: start,
      parent: { subscription_details: { subscription: subscription.id } },
      lines: { data: [{ period: { start, end } }] },
      payments: { data: [{ payment }] },
    });
  }

  function endInvoice(invoice, succeeds) {
    const charge = endCharge(invoice.payments.data[0].payment.payment_intent, succeeds);
    if (succeeds) change(invoice, { status: "paid" }, "invoice.paid");
    else change(invoice, {}, "invoice.payment_failed");
    return charge;
  }

  const collect = (session, succeeds) =>
    session.invoice
      ? endInvoice(get(session.invoice), succeeds)
      : endCharge(session.payment_intent, succeeds);

  const account = {
    ...{ events, now, newId, get, all, add },
    remove: (id) => objects.delete(id),

    /** Completes a checkout, and gives its charge. `delayed` is a bank debit. `daysAgo` dates a subscription back. */
    pay(id, { delayed = false, daysAgo = 0 } = {}) {
      const session = get(id);
      if (session.status !== "open" || session.expires_at <= now())
        throw new Error("That checkout has ended.");
      const { customer, price } = session;
      if (session.mode === "payment") session.payment_intent = startCharge(customer, price.unit_amount);
      else {
        const start = now() - daysAgo * DAY;
        const subscription = add("subscription", "sub", {
          ...{ customer, status: "active", cancel_at: null, cancel_at_period_end: false },
          metadata: session.subscription_data?.metadata ?? {},
          items: { data: [{ price, current_period_start: start, current_period_end: start + MONTH }] },
        });
        change(subscription, {}, "customer.subscription.created");
        Object.assign(session, { subscription: subscription.id, invoice: startInvoice(subscription).id });
      }
      if (!delayed) collect(session, true);
      const done = { status: "complete", url: null, payment_status: delayed ? "unpaid" : "paid" };
      change(session, done, "checkout.session.completed");
      return chargeOf(intentOf(session));
    },

    /** The bank's answer to a delayed payment. A subscription stays active even if that fails. */
    clear(id, succeeds) {
      const session = get(id);
      collect(session, succeeds);
      if (session.invoice && !succeeds) change(get(session.invoice), { status: "void" }, "invoice.voided");
      const type = `checkout.session.async_payment_${succeeds ? "succeeded" : "failed"}`;
      change(session, { payment_status: succeeds ? "paid" : "unpaid" }, type);
    },

    expire: (id) => change(get(id), { status: "expired", url: null }, "checkout.session.expired"),

    subscriptionOf: (customer) =>
      all("subscription", { customer }).find(({ status }) => status !== "canceled"),
    update: (subscription, fields) => change(subscription, fields, "customer.subscription.updated"),
    cancel: (subscription) => change(subscription, { status: "canceled" }, "customer.subscription.deleted"),

    /** In flexible billing mode the portal sets only the date. */
    cancelInPortal: (subscription) =>
      account.update(subscription, { cancel_at: subscription.items.data[0].current_period_end }),

    /** Ends the period. The next one starts whether or not its payment succeeds. */
    renew(subscription, { succeeds = true } = {}) {
      if (subscription.cancel_at || subscription.cancel_at_period_end)
        return void account.cancel(subscription);
      const [item] = subscription.items.data;
      item.current_period_start = item.current_period_end;
      item.current_period_end += MONTH;
      const charge = endInvoice(startInvoice(subscription), succeeds);
      account.update(subscription, { status: succeeds ? "active" : "past_due" });
      return charge;
    },

    /** The buyer has changed their card. */
    payOverdue(subscription) {
      endInvoice(invoicesOf(subscription)[0], true);
      account.update(subscription, { status: "active" });
    },

    /** It cancels no subscription. */
    refund: (charge, cents = charge.amount - charge.amount_refunded) =>
      change(charge, { amount_refunded: charge.amount_refunded + cents }, "charge.refunded"),

    failRefund(charge) {
      const refund = add("refund", "re", { charge: charge.id, status: "failed" });
      charge.amount_refunded = 0;
      change(refund, {}, "refund.failed");
    },

    dispute(charge, status = "needs_response") {
      charge.disputed = true;
      const dispute = add("dispute", "dp", { charge: charge.id, amount: charge.amount, status });
      return change(dispute, {}, "charge.dispute.created");
    },
    closeDispute: (dispute, status) => change(dispute, { status }, "charge.dispute.closed"),
  };
  return account;
}
