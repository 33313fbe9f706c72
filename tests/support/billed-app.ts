import { randomUUID } from "node:crypto";
import { afterAll, afterEach, expect } from "vitest";
import { findOwner } from "@/db/stores/users";
import { actOnStripeEvents, reconcileDueCustomers } from "@/lib/billing/follow-stripe";
import { callerFor, runtimeFor } from "@/lib/runtime/caller";
import { startSetUpStripe, webhookOf } from "./billing";
import { openChat } from "./chat";
import { withChatApp } from "./chat-app";
import { query } from "./database";

/** For one test file: a chat app with billing on. Stripe's clock is the app's. */
export async function withBilledApp() {
  const now = () => the.app?.runtime.clock.now() ?? Date.now();
  const the = withChatApp(() => stripe.env);
  const stripe = await startSetUpStripe({ clock: now });
  afterAll(() => stripe.close());
  afterEach(() => {
    stripe.faults.clear();
    stripe.events.length = 0;
    the.app.time.now = undefined;
  });

  const act = () => actOnStripeEvents(the.app.runtime, now());
  /** Delivers events, by default all that wait, and has the app act on them. */
  async function deliver(events = stripe.takeEvents()) {
    await stripe.deliver(webhookOf(the.app), events);
    for (let left = events.length; left > 0; left -= 50) await act();
  }

  async function addMember() {
    const email = `${randomUUID()}@example.test`;
    const { id, token } = await (await the.app.api("/api/admin/users", { json: { email } })).json();
    const api = (path, options = {}) => the.app.api(path, { token, ...options });
    const member = {
      ...{ id, token, email, api },
      user: runtimeFor(the.app.runtime, id),
      chat: () => openChat(the.app, { token }),
      billing: async () => (await api("/api/billing")).json(),
      ask: (item) => api("/api/stripe/checkout", { json: { item } }),
      /** Gives the session's id. */
      async checkOut(item) {
        const reply = await (await member.ask(item)).json();
        expect(reply.error).toBeUndefined();
        return reply.id;
      },
      /** Gives the charge. */
      async buy(item, options = {}) {
        const charge = stripe.pay(await member.checkOut(item), options);
        await deliver();
        return charge;
      },
      customer: () => stripe.all("customer", { email })[0].id,
      subscription: () => stripe.subscriptionOf(member.customer()),
      titles: async () =>
        (await sql("select title from notifications where user_id = $1", [id])).map(({ title }) => title),
    };
    return member;
  }

  const sql = (text, values = undefined) => query(the.app.databaseUrl, text, values);
  return {
    ...{ the, stripe, sql, act, deliver, addMember },
    owner: async () => callerFor(the.app.runtime, await findOwner(the.app.runtime.database.db)),
    wait(ms) {
      the.app.time.now = now() + ms;
    },
    /** Lets time pass for this member alone, as the others' reconciling would only cost time. */
    async reconcile({ id }) {
      await sql("update stripe_customers set due_at = 'infinity' where user_id is distinct from $1", [id]);
      await reconcileDueCustomers(the.app.runtime, now());
    },
  };
}

/** The status and the message of a refusal. */
export const refusalOf = async (reply) =>
  `${(await reply).status} ${(await (await reply).json()).error?.message}`;
