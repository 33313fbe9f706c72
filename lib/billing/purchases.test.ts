import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { readBillingAccount } from "@/db/stores/billing-accounts";
import { revenueByMonth, revenueByUser } from "@/db/stores/revenue";
import { billingView } from "@/engine/billing/billing-view";
import { signedEvent } from "@/tests/stand-ins/stripe";
import { refusalOf, withBilledApp } from "@/tests/support/billed-app";
import { startSetUpStripe, webhookOf } from "@/tests/support/billing";
import { everyRow } from "@/tests/support/database";
import { closeBilling } from "./close-account";
import { readBillingConfig } from "./config";
import { setComplimentaryPlan } from "./grants";
import { findPortalLogin } from "./portal";
import { syncCustomer } from "./sync-customer";
import { changeCustomer, withCustomer } from "./with-customer";

const { the, stripe, sql, act, deliver, addMember, owner, wait, reconcile } = await withBilledApp();
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const down = () => {
  throw new Error("Stripe is down");
};
const planOf = async (member) => (await member.billing()).plan;
const balanceOf = async (member) => (await member.billing()).balanceUsd;
const sessionsOf = (member) => stripe.all("checkout.session", { customer: member.customer() });

let ann;
beforeEach(async () => {
  await sql("delete from founder_seats; delete from stripe_events");
  ann = await addMember();
});

describe("the routes", () => {
  it("list the eight products, and sell one by its price", async () => {
    const { products } = await (await ann.api("/api/stripe/products")).json();
    expect(products.map(({ cents }) => cents)).toEqual([1500, 15_300, 100, 200, 500, 1000, 2500, 5000]);
    const buy = (json) => ann.api("/api/stripe/checkout", { json });
    stripe.pay((await (await buy({ priceId: products[3].priceId })).json()).id);
    await deliver();
    expect(billingView.parse(await ann.billing())).toMatchObject({
      ...{ plan: null, balanceUsd: 0 },
      history: [{ title: "Optional Support +$2", paidUsd: 2 }],
    });
    expect(await refusalOf(buy({ priceId: "price_other" }))).toMatch(/^422 priceId/);
    expect(await refusalOf(buy({ item: "gold" }))).toMatch(/^422 .*credits_10/);
    expect(await (await ann.api("/api/stripe/publishable-key")).json()).toEqual({ publishableKey: null });
  });

  it("open the portal for a customer only, anew each time", async () => {
    const open = () => ann.api("/api/stripe/portal", { method: "POST" });
    expect(await refusalOf(open())).toMatch(/^409 You have not bought/);
    await ann.buy("core");
    expect(await (await open()).json()).not.toEqual(await (await open()).json());
  });

  it("send anybody to the portal's own sign-in, without asking Stripe each time", async () => {
    const { url } = stripe.all("billing_portal.configuration")[0].login_page;
    expect(await findPortalLogin(the.app.runtime)).toEqual({ url });
    stripe.faults.set("GET billing_portal/configurations", down);
    const again = await findPortalLogin(the.app.runtime).finally(() => stripe.faults.clear());
    expect(again).toEqual({ url: expect.stringContaining("/p/login") });
  });

  it("sell no credits that could not be spent", async () => {
    expect(await refusalOf(ann.ask("credits_10"))).toMatch(/^409 .*Choose a plan first/);
  });
});

describe("a webhook", () => {
  const event = { id: "evt_1", type: "invoice.paid", data: { object: { customer: "cus_of_another_shop" } } };

  it("is refused unless it was signed just now, with the secret, as it is", async () => {
    const { secret } = stripe.endpoint();
    const good = signedEvent(event, secret);
    for (const bad of [
      { ...good, headers: {} },
      { ...good, body: good.body.replace("evt_1", "evt_2") },
      signedEvent(event, "whsec_other"),
      signedEvent(event, secret, Date.now() - 301_000),
      signedEvent({ id: "evt_3" }, secret),
    ])
      expect((await webhookOf(the.app)(bad)).status).toBe(400);
    expect(await sql("select from stripe_events")).toEqual([]);
  });

  it("is stored once, and is harmless if its customer or charge is not a0p's", async () => {
    await deliver([event, event, { ...event, id: "evt_4", data: { object: { charge: "ch_missing" } } }]);
    expect(await sql("select due_at from stripe_events")).toEqual([{ due_at: null }, { due_at: null }]);
  });

  it("grants what Stripe's records show, and not what its payload claims", async () => {
    const object = { ...stripe.get(await ann.checkOut("core")), status: "complete", payment_status: "paid" };
    await deliver([{ id: "evt_5", type: "checkout.session.completed", data: { object } }]);
    expect(await planOf(ann)).toBe(null);
  });

  it("is acknowledged while Stripe is down, and tried again until it has counted", async () => {
    stripe.pay(await ann.checkOut("core"));
    stripe.faults.set("GET charges", down);
    await expect(deliver()).rejects.toThrow("Stripe is down");
    stripe.faults.clear();
    await act();
    expect(await planOf(ann)).toBe(null);
    wait(6000);
    await act();
    expect(await planOf(ann)).toBe("core");
    expect(await sql("select from stripe_events where due_at is not null")).toEqual([]);
  });

  it("is not needed: reconciling finds a payment, and then its refund", async () => {
    const charge = stripe.pay(await ann.checkOut("founder"));
    await reconcile(ann);
    expect(await planOf(ann)).toBe(null);
    wait(34 * MINUTE);
    await reconcile(ann);
    expect(await planOf(ann)).toBe("founder");
    stripe.refund(charge);
    wait(DAY);
    await reconcile(ann);
    expect(await ann.billing()).toMatchObject({ plan: null, seatsLeft: 53 });
  });

  it("cannot be applied by a process whose lease has passed to another", async () => {
    await ann.buy("core");
    const { runtime } = the.app;
    const frozen = withCustomer(runtime, ann.customer(), async (customer) => {
      await sql("update stripe_customers set lease_until = now() where id = $1", [customer.id]);
      await syncCustomer(runtime, customer.id);
      await changeCustomer(runtime, customer, () => {});
    });
    await expect(frozen).rejects.toMatchObject({ code: "unavailable" });
  });
});

describe("a subscription", () => {
  it("is bought once, through double clicks and second tabs", async () => {
    const [first, ...others] = await Promise.all([1, 2, 3].map(() => ann.checkOut("core")));
    expect(others).toEqual([first, first]);
    expect(stripe.all("customer", { email: ann.email })).toHaveLength(1);
    const second = await ann.checkOut("founder");
    expect(sessionsOf(ann).map(({ id, status }) => [id, status])).toEqual([
      [second, "open"],
      [first, "expired"],
    ]);
    stripe.pay(await ann.checkOut("core"));
    expect(await refusalOf(ann.ask("core"))).toMatch(/^409 You have Core Access already/);
  });

  it("goes on for a week after a failed renewal, and no longer", async () => {
    const bob = await addMember();
    await ann.buy("core", { daysAgo: 36 });
    await bob.buy("core", { daysAgo: 38 });
    for (const member of [ann, bob]) stripe.renew(member.subscription(), { succeeds: false });
    await deliver();
    expect(await ann.billing()).toMatchObject({ plan: "core", renewal: { state: "overdue" } });
    expect(await ann.titles()).toEqual(["Your payment for Core Access failed"]);
    expect(await planOf(bob)).toBe(null);
    stripe.payOverdue(bob.subscription());
    await deliver();
    expect(await bob.billing()).toMatchObject({
      plan: "core",
      renewal: { state: "renews" },
      paymentCount: 2,
    });
  });

  it.each([
    ["in the portal", (subscription) => stripe.cancelInPortal(subscription)],
    ["for the period's end", (subscription) => stripe.update(subscription, { cancel_at_period_end: true })],
  ])("that is cancelled %s lasts to that end, with no grace", async (_, cancel) => {
    await ann.buy("core", { daysAgo: 29 });
    cancel(ann.subscription());
    await deliver();
    expect(await ann.billing()).toMatchObject({ plan: "core", renewal: { state: "ends" } });
    wait(DAY + MINUTE);
    await reconcile(ann);
    expect(await ann.titles()).toEqual(["Your plan has ended"]);
  });

  it.each([
    ["trialing", "core"],
    ["a_status_of_the_future", "core"],
    ["paused", null],
    ["unpaid", null],
    ["incomplete", null],
    ["incomplete_expired", null],
    ["canceled", null],
  ])("that is paid for and %s gives the plan %s", async (status, plan) => {
    await ann.buy("core");
    stripe.update(ann.subscription(), { status });
    await deliver();
    expect(await planOf(ann)).toBe(plan);
  });

  it("by bank debit starts only with the money, and a failed one makes way for the next", async () => {
    const id = await ann.checkOut("core");
    stripe.pay(id, { delayed: true });
    await deliver();
    expect(await ann.billing()).toMatchObject({ plan: null, clearing: ["core"] });
    expect(await refusalOf(ann.ask("core"))).toMatch(/^409 .*still on its way/);
    stripe.clear(id, false);
    await ann.buy("core");
    expect(await ann.billing()).toMatchObject({ plan: "core", clearing: [] });
    const subscriptions = stripe.all("subscription", { customer: ann.customer() });
    expect(subscriptions.map(({ status }) => status)).toEqual(["active", "canceled"]);
  });

  it("gives no access for a month that was refunded in full", async () => {
    const charge = await ann.buy("core");
    stripe.refund(charge, 500);
    await deliver();
    expect(await planOf(ann)).toBe("core");
    stripe.refund(charge);
    await deliver();
    expect(await planOf(ann)).toBe(null);
  });

  it("is not renewed for somebody who has become a Founder", async () => {
    await ann.buy("core");
    await ann.buy("founder");
    expect(ann.subscription().cancel_at_period_end).toBe(true);
    expect(await refusalOf(ann.ask("core"))).toMatch(/^409 You are a Founder already/);
  });
});

describe("a Founder seat", () => {
  const seatsLeft = async () => (await ann.billing()).seatsLeft;

  it("goes to exactly 53 of 100 buyers at once, on two instances, and never to a 54th", async () => {
    const instances = [the.app, await the.app.another()];
    const buyers = [];
    while (buyers.length < 100) buyers.push(await addMember());
    const replies = await Promise.all(
      buyers.map(async ({ token }, at) =>
        (await instances[at % 2].api("/api/stripe/checkout", { token, json: { item: "founder" } })).json(),
      ),
    );
    await instances[1].stop();
    expect(replies.filter(({ error }) => /All 53 Founder seats/.test(error?.message))).toHaveLength(47);
    const charges = replies.flatMap(({ id }) => (id ? [stripe.pay(id)] : []));
    await deliver();
    const founders = async () => {
      const accounts = await Promise.all([ann, ...buyers].map(({ user }) => readBillingAccount(user)));
      return accounts.filter(({ plan }) => plan === "founder").length;
    };
    expect([charges.length, await founders(), await seatsLeft()]).toEqual([53, 53, 0]);

    // A refund frees a seat, Ann takes it, and then that refund fails.
    stripe.refund(charges[0]);
    await deliver();
    await ann.buy("founder");
    stripe.failRefund(charges[0]);
    await deliver();
    expect([await founders(), await planOf(ann), charges[0].amount_refunded]).toEqual([
      53,
      "founder",
      15_300,
    ]);
  });

  it("is held once for a buyer, is released on expiry, and cannot be held all day", async () => {
    for (let hold = 0; hold < 3; hold++) {
      const [id] = await Promise.all([ann.checkOut("founder"), ann.checkOut("founder")]);
      expect(await ann.billing()).toMatchObject({ plan: null, seatsLeft: 52 });
      stripe.expire(id);
      await deliver();
      expect(await seatsLeft()).toBe(53);
    }
    expect(await refusalOf(ann.ask("founder"))).toMatch(/^429 A seat has been held for you 3 times/);
    expect(await seatsLeft()).toBe(53);
  });

  it.each([
    [true, { plan: "founder", seatsLeft: 52 }],
    [false, { plan: null, seatsLeft: 53 }],
  ])("is held for days while a bank debit clears (%s)", async (succeeds, after) => {
    const id = await ann.checkOut("founder");
    stripe.pay(id, { delayed: true });
    wait(3 * DAY);
    await reconcile(ann);
    expect(await ann.billing()).toMatchObject({ plan: null, seatsLeft: 52, clearing: ["founder"] });
    stripe.clear(id, succeeds);
    await deliver();
    expect(await ann.billing()).toMatchObject(after);
  });

  it.each([
    ["won", { plan: "founder", seatsLeft: 52 }],
    ["lost", { plan: null, seatsLeft: 53 }],
  ])("is kept, without access, until a dispute is %s", async (status, after) => {
    const dispute = stripe.dispute(await ann.buy("founder"));
    await deliver();
    expect(await ann.billing()).toMatchObject({ plan: null, seatsLeft: 52 });
    stripe.closeDispute(dispute, status);
    await deliver();
    expect(await ann.billing()).toMatchObject(after);
  });

  it("is released if Stripe made no checkout, and kept for one whose reply was lost", async () => {
    stripe.faults.set("POST checkout/sessions", down);
    expect(await refusalOf(ann.ask("founder"))).toMatch(/^502 Stripe could not be reached/);
    await reconcile(ann);
    expect(await seatsLeft()).toBe(53);

    stripe.faults.set("POST checkout/sessions", (work) => down(work()));
    expect((await ann.ask("founder")).status).toBe(502);
    await reconcile(ann);
    expect(await seatsLeft()).toBe(52);
    expect([await ann.checkOut("founder")]).toEqual(sessionsOf(ann).map(({ id }) => id));
  });
});

describe("a customer's events, shuffled, repeated and delayed", () => {
  const purchase = fc.record({
    item: fc.constantFrom("core", "core", "founder", "credits_10", "credits_25", "credits_50", "support_1"),
    checkout: fc.constantFrom("paid", "paid", "paid", "cleared", "bounced", "expired"),
    afterwards: fc.constantFrom(
      "kept",
      "kept",
      "half refunded",
      "refunded",
      "inquiry",
      "disputed",
      "won",
      "lost",
    ),
    subscription: fc.constantFrom("runs", "renewed", "overdue", "cancelled", "ended"),
  });
  const SHARE_KEPT = { kept: 1, "half refunded": 0.5, refunded: 0, inquiry: 1, disputed: 0, won: 1, lost: 0 };

  /** Plays one purchase out at Stripe, pausing after each step, and gives what it should leave the buyer with. */
  async function* live(member, { item, checkout, afterwards, subscription }, worth) {
    const id = await member.checkOut(item);
    if (checkout === "expired") return yield stripe.expire(id);
    const charge = stripe.pay(id, { delayed: checkout !== "paid" });
    yield;
    if (checkout !== "paid") yield stripe.clear(id, checkout === "cleared");
    if (checkout === "bounced") return;
    if (afterwards.endsWith("refunded")) yield stripe.refund(charge, charge.amount / 2);
    if (afterwards === "refunded") yield stripe.refund(charge);
    if (afterwards === "inquiry") yield stripe.dispute(charge, "warning_needs_response");
    if (["disputed", "won", "lost"].includes(afterwards)) {
      const dispute = stripe.dispute(charge);
      yield;
      if (afterwards !== "disputed") yield stripe.closeDispute(dispute, afterwards);
    }
    const share = SHARE_KEPT[afterwards];
    if (item.startsWith("credits")) worth.balanceUsd += (share * charge.amount) / 100;
    if (item === "founder" && share > 0) worth.paidPlan = "founder";
    if (item !== "core") return;
    if (subscription === "renewed" || subscription === "overdue")
      yield stripe.renew(member.subscription(), { succeeds: subscription === "renewed" });
    if (subscription === "cancelled") yield stripe.cancelInPortal(member.subscription());
    if (subscription === "ended") yield stripe.cancel(member.subscription());
    if (subscription === "renewed" || (share > 0 && subscription !== "ended")) worth.paidPlan = "core";
  }

  it("always reach the same plan and balance", async () => {
    const history = fc.uniqueArray(purchase, { minLength: 2, maxLength: 4, selector: ({ item }) => item });
    const property = fc.asyncProperty(history, fc.infiniteStream(fc.nat()), async (purchases, draws) => {
      const draw = (below) => draws.next().value % below;
      const member = await addMember();
      await setComplimentaryPlan(await owner(), member.id, { plan: "core" });
      const worth = { paidPlan: null, balanceUsd: 0 };
      const waiting = [];
      const takeSome = (count) =>
        Array.from({ length: count }, () => waiting.splice(draw(waiting.length), 1)[0]);
      const collect = () =>
        waiting.push(...stripe.takeEvents().flatMap((event) => Array(1 + draw(3)).fill(event)));

      // A Founder is sold no subscription, so the seat comes last.
      for (const each of purchases.toSorted((a, b) => (a.item === "founder") - (b.item === "founder"))) {
        for await (const _step of live(member, each, worth)) {
          collect();
          await deliver(takeSome(draw(2) * draw(waiting.length + 1)));
        }
      }
      for (collect(); waiting.length > 0; collect()) await deliver(takeSome(1 + draw(waiting.length)));
      expect(await member.billing()).toMatchObject(worth);
    });
    await fc.assert(property, {
      seed: 53,
      numRuns: Number(process.env.A0P_TEST_RUNS ?? 25),
      endOnFailure: true,
    });
  });
});

describe("an account that is deleted", () => {
  it("is closed at Stripe first, and leaves its revenue behind without its name", async () => {
    const { db } = ann.user;
    const total = async () => (await revenueByMonth(db)).reduce((sum, { netMicros }) => sum + netMicros, 0);
    const before = await total();
    await ann.buy("core");
    const charge = await ann.buy("credits_25");
    stripe.closeDispute(stripe.dispute(await ann.buy("credits_10")), "lost");
    const open = await ann.checkOut("founder");
    await closeBilling(ann.user);
    expect([ann.subscription(), stripe.get(open).status]).toEqual([undefined, "expired"]);
    expect(await revenueByUser(db)).toContainEqual({ userId: ann.id, netMicros: 40e6 });

    await sql("delete from users where id = $1", [ann.id]);
    stripe.refund(charge, 500);
    await deliver();
    const month = new Date().toISOString().slice(0, 7);
    expect(await revenueByUser(db, month)).toContainEqual({ userId: null, netMicros: 35e6 });
    expect((await total()) - before).toBe(35e6);
    const rows = (await everyRow(the.app.databaseUrl)).filter((row) => row.includes(ann.id));
    expect(rows.filter((row) => /^(stripe|billing|credit|payments|founder)/.test(row))).toEqual([]);
  });

  it("is not closed while Stripe is down or money is on its way", async () => {
    stripe.pay(await ann.checkOut("founder"), { delayed: true });
    await expect(closeBilling(ann.user)).rejects.toThrow("still on its way");
    stripe.faults.set("GET charges", down);
    await expect(closeBilling(ann.user)).rejects.toMatchObject({ code: "upstream" });
  });

  it("is charged no more, even if nobody closed it", async () => {
    await ann.buy("core");
    await sql("delete from users where id = $1", [ann.id]);
    stripe.renew(ann.subscription());
    await deliver();
    expect(ann.subscription()).toBeUndefined();
  });
});

it("forgets what test cards bought once the keys are live", async () => {
  await ann.buy("founder");
  await ann.buy("credits_10");
  const { config } = the.app.runtime;
  const [inTestMode, real] = [config.billing, await startSetUpStripe({ live: true })];
  config.billing = readBillingConfig(real.env);
  try {
    await syncCustomer(the.app.runtime, ann.customer());
    expect(await ann.billing()).toMatchObject({ plan: null, seatsLeft: 53, paymentCount: 0 });
    expect(await balanceOf(ann)).toBe(0);
  } finally {
    config.billing = inTestMode;
    await real.close();
  }
});
