import { afterEach, beforeEach, expect, it } from "vitest";
import { settleHold } from "@/db/stores/ledger";
import { worstCase } from "@/engine/budget/ledger";
import { placeHold } from "@/lib/budget/place-hold";
import { callerFor } from "@/lib/runtime/caller";
import { refusalOf, withBilledApp } from "@/tests/support/billed-app";
import { textOf, until, verifyChain } from "@/tests/support/chat";
import { codesOf } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { unzip } from "@/tests/support/zip";
import { exportBilling } from "./export";
import { grantCredits, setComplimentaryPlan } from "./grants";

const { the, stripe, sql, deliver, addMember, owner } = await withBilledApp();
const costing = (usd) => () => ({
  text: "Done.",
  usage: { prompt_tokens: Math.round(usd * 1e6) - 2, completion_tokens: 1 },
});
const grant = async (usd, more = {}) => grantCredits(await owner(), ann.id, { usd, ...more });
const givePlan = async (plan) => setComplimentaryPlan(await owner(), ann.id, { plan });
const allow = (usd) => setSettings(the.app, { coreAllowanceUsd: usd });

async function spend(usd, options = {}) {
  the.model.script = costing(usd);
  return ann.chat().say("hi", options);
}

/** Through the gate, as any call goes. */
function reserve(micros, ownerPays = true) {
  const payee = { slot: "", provider: "test", model: "fee", ownerPays, cause: "tool" };
  const claim = { ...payee, inputTokens: 0, outputTokens: 0, price: { least: micros, most: micros } };
  return ann.user.change((change) => placeHold(change, claim));
}
const settle = (hold, costMicros = hold.micros) =>
  ann.user.change((change) =>
    settleHold(change, { hold, outcome: "done", metered: { ...worstCase(hold), costMicros } }, undefined),
  );

let ann;
beforeEach(async () => {
  ann = await addMember();
  await Promise.all([setSettings(the.app, { autoTitles: false }, ann.token), allow(5)]);
  await givePlan("core");
});
afterEach(async () => expect(await verifyChain(the.app, ann.token)).toMatchObject({ valid: true }));

it("never gates the owner", async () => {
  await allow(0);
  expect(textOf(await the.chat.say("hi"))).toBe("Re: hi");
});

it("takes the allowance first and then credits, and renews only the allowance", async () => {
  await ann.buy("credits_10");
  await spend(3);
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 3, balanceUsd: 10 });
  await spend(3.000_001);
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 5, balanceUsd: 8.999_999 });
  await sql("update daily_spend set day = day - 31 where user_id = $1", [ann.id]);
  await spend(1);
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 1, balanceUsd: 8.999_999 });
});

it("gives each plan the allowance that the owner has set, and nobody else can", async () => {
  await setSettings(the.app, { founderAllowanceUsd: 7 });
  await ann.buy("founder");
  expect(await ann.billing()).toMatchObject({ plan: "founder", allowanceUsd: 7 });
  await expect(setSettings(the.app, { founderAllowanceUsd: 70 }, ann.token)).rejects.toThrow(
    "Only the owner",
  );
  const asAnn = callerFor(the.app.runtime, { ...ann, role: "member" });
  await expect(grantCredits(asAnn, ann.id, { usd: 1 })).rejects.toThrow("Only the owner");
});

it("stops at zero, also when a provider reports more than was reserved, and says what to do", async () => {
  await grant(1);
  await spend(20);
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 5, balanceUsd: 0 });
  expect(await refusalOf(ann.chat().post("more"))).toMatch(
    /^402 Your allowance and credits are used up. Buy/,
  );
  expect(the.model.requests).toHaveLength(1);
});

it("lets through only as many parallel calls as the balance covers", async () => {
  await allow(0.25);
  await grant(1);
  const holds = (await Promise.all(Array.from({ length: 40 }, () => reserve(100_000)))).flatMap(
    ({ hold }) => hold ?? [],
  );
  expect(holds).toHaveLength(12);
  // Each is settled twice, and every third at more than it had reserved.
  await Promise.all([...holds, ...holds].map((hold, at) => settle(hold, at % 3 ? 100_000 : 130_000)));
  const { credits } = await exportBilling(ann.user);
  let sum = 0;
  for (const { micros, balanceMicros } of credits) {
    sum += micros;
    expect([balanceMicros, balanceMicros >= 0]).toEqual([sum, true]);
  }
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 0.25, balanceUsd: 0 });
});

it("charges a call once, though it is settled twice", async () => {
  await allow(0);
  await grant(1);
  const { hold } = await reserve(100_000);
  await settle(hold);
  await settle(hold);
  expect((await ann.billing()).balanceUsd).toBe(0.9);
});

it("takes nothing for calls on a member's own key, even with nothing left", async () => {
  await allow(0);
  await settle((await reserve(2e6, false)).hold);
  await grant(1);
  await settle((await reserve(2e6, false)).hold);
  expect(await ann.billing()).toMatchObject({ allowanceUsedUsd: 0, balanceUsd: 1 });
});

it("goes below zero for a refund of spent credits, which the next purchase makes up for", async () => {
  await allow(0);
  const charge = await ann.buy("credits_10");
  const { hold } = await reserve(1e6);
  await spend(4);
  stripe.refund(charge);
  await deliver();
  await settle(hold);
  expect((await ann.billing()).balanceUsd).toBe(-4);
  expect((await ann.chat().post("more")).status).toBe(402);
  await ann.buy("credits_10");
  const { balanceUsd, history } = await ann.billing();
  expect(balanceUsd).toBe(6);
  expect(history.reduce((sum, { creditsUsd }) => sum + creditsUsd, 0)).toBe(6);
});

it("keeps the ledger append-only and spending above zero in the database itself", async () => {
  await grant(1, { key: "once" });
  await grant(1, { key: "once" });
  expect((await ann.billing()).balanceUsd).toBe(1);
  await expect(sql("update credit_entries set micros = 5")).rejects.toThrow("append-only");
  await expect(sql("delete from credit_entries")).rejects.toThrow("append-only");
  const overdraft = sql("insert into credit_entries values ($1, 99, 'spend', 'x', -2000000, -1000000)", [
    ann.id,
  ]);
  await expect(overdraft).rejects.toThrow("never_overspent");
});

it("refuses the owner's model of unknown price, and serves a free one with nothing left", async () => {
  await addSlot(the.app, "unpriced", the.model, { price: null });
  await addSlot(the.app, "free", the.model, { price: { input: 0, output: 0 } });
  expect(await refusalOf(ann.chat().post("hi", { slot: "unpriced" }))).toMatch(/^402 .*has no price/);
  await allow(0);
  expect(textOf(await spend(1, { slot: "free" }))).toBe("Done.");
  for (const slot of ["unpriced", "free"])
    await the.app.api(`/api/agent/slots/${slot}`, { method: "DELETE" });
});

it("makes an allowance last on a cheaper model, but gives bought credits the model that was asked for", async () => {
  await addSlot(the.app, "cheap", the.model, { price: { input: 0.1, output: 0.1 } });
  await spend(4.6);
  expect(codesOf(await spend(0.01))).toEqual(["tier_economy"]);
  await the.app.tick();
  expect(await ann.titles()).toContain("$0.40 is left of your allowance and credits");
  await ann.buy("credits_10");
  expect(codesOf(await spend(0.01))).toEqual([]);
  await the.app.api("/api/agent/slots/cheap", { method: "DELETE" });
});

it("lets a member raise their own monthly limit to spend what they have bought", async () => {
  await ann.buy("credits_50");
  await spend(25);
  expect(await refusalOf(ann.chat().post("more"))).toMatch(/^429 .*monthly spending limit of \$25/);
  await setSettings(the.app, { monthlyUsd: 60 }, ann.token);
  await spend(10);
  expect((await ann.billing()).balanceUsd).toBe(20);
  await the.app.api(`/api/admin/users/${ann.id}`, { method: "PATCH", json: { monthlyUsd: 35 } });
  expect(await refusalOf(ann.chat().post("more"))).toMatch(/^429 .*monthly spending limit of \$35/);
});

it("lets a lapsed member read and export everything, and start nothing", async () => {
  const chat = ann.chat();
  await chat.say("Remember the milk");
  await grant(5);
  const json = {
    name: "Daily",
    trigger: { kind: "cron", cron: "0 9 * * *" },
    action: { kind: "agent", text: "Go" },
  };
  expect((await ann.api("/api/schedules", { json })).status).toBe(200);
  await givePlan(null);

  const plain = { model: "a", messages: [{ role: "user", content: "hi" }] };
  for (const reply of [
    chat.post("more"),
    ann.api("/v1/chat/completions", { json: plain }),
    ann.api("/api/terminal/exec", { json: { command: "true" } }),
  ])
    expect(await refusalOf(reply)).toMatch(/^402 You need a plan/);
  expect((await reserve(1, false)).refusal.code).toBe("payment_required");
  const runs = () => sql("select from runs where user_id = $1 and job = 'schedule'", [ann.id]);
  await the.app.tick(Date.now() + 86_400_000);
  expect([await runs(), the.model.requests.length]).toEqual([[], 1]);
  expect(await (await ann.api("/api/emergency-stop")).json()).toMatchObject({ stopped: false });

  expect((await chat.read()).messages).toHaveLength(2);
  const files = await unzip(await (await ann.api("/api/export?format=all")).arrayBuffer());
  expect(`${files["conversations.json"]}`).toContain("Remember the milk");
  expect(`${files["billing.json"]}`).toMatch(/"createdAt": "\d{4}-\d\d-\d\dT/);
  expect(JSON.parse(files["billing.json"]).credits.map(({ kind }) => kind)).toEqual([
    "plan",
    "grant",
    "plan",
  ]);

  await givePlan("core");
  await the.app.tick(the.app.time.now + 600_000);
  expect(await runs()).toHaveLength(1);
  await until(() => the.model.requests.length === 2);
});

it("holds a stranger to their small budget only while billing is off, or until the owner lifts it", async () => {
  await sql(`update users set terms = '{"asStranger": {"monthlyUsd": 1}}' where id = $1`, [ann.id]);
  const free = await the.app.another({ STRIPE_WEBHOOK_SECRET: "" });
  const budgetOn = async ({ api }) =>
    (await (await api("/api/budget", { token: ann.token })).json()).monthlyUsd;
  expect([await budgetOn(free), await budgetOn(the.app)]).toEqual([1, 25]);
  await free.api(`/api/admin/users/${ann.id}`, { method: "PATCH", json: { barredSlots: [] } });
  expect(await budgetOn(free)).toBe(1);
  await free.api(`/api/admin/users/${ann.id}`, { method: "PATCH", json: { monthlyUsd: null } });
  expect(await budgetOn(free)).toBe(25);
  await free.stop();
});

it("deletes no account whose subscription it could not cancel, since billing is off", async () => {
  await givePlan(null);
  await ann.buy("core");
  const free = await the.app.another({ STRIPE_WEBHOOK_SECRET: "" });
  const remove = ({ api }) => api(`/api/admin/users/${ann.id}`, { method: "DELETE" });
  expect(await refusalOf(remove(free))).toMatch(/^409 .*subscription/);
  expect([(await remove(the.app)).status, ann.subscription()]).toEqual([200, undefined]);
  await free.stop();
  ann = await addMember();
});

it("sells no subscription to a Founder by gift", async () => {
  await givePlan("founder");
  expect(await refusalOf(ann.ask("core"))).toMatch(/^409 You are a Founder/);
  const { users } = await (await the.app.api(`/api/admin/users?q=${ann.email}`)).json();
  expect(users).toMatchObject([{ plan: "founder" }]);
});
