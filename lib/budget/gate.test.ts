import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { addDays, firstOfNextMonth } from "@/engine/calendar";
import { call, rounds } from "@/tests/stand-ins/model";
import { BRAVE_KEY, startSearch } from "@/tests/stand-ins/search";
import { noticesOf, openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { codesOf, gate, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";

const search = await startSearch(() => [
  { title: "A page", url: "https://example.test/", snippet: "Words." },
]);
const the = withChatApp(() => ({ ...search.env, A0P_ALLOW_HOSTS: search.host, BRAVE_API_KEY: BRAVE_KEY }));
const today = () => new Date().toISOString().slice(0, 10);
const sql = (text) => query(the.app.databaseUrl, text);
const set = (json, token = undefined) => setSettings(the.app, json, token);
const budget = async (token = undefined) => (await the.app.api("/api/budget", { token })).json();
const ledger = () => sql("select *, cost_micros::int as cost from model_calls order by created_at");
const costing = (micros) => ({ text: "Done.", usage: { prompt_tokens: micros - 2, completion_tokens: 1 } });
const addMember = async () =>
  (
    await (
      await the.app.api("/api/admin/users", { json: { email: `${crypto.randomUUID()}@example.test` } })
    ).json()
  ).token;

async function refusal(chat, options = {}) {
  const response = await chat.post("one more", options);
  expect(response.status).toBe(429);
  return (await response.json()).error.message;
}

beforeAll(() => addSlot(the.app, "nop", the.model, { price: null }));
beforeEach(async () => {
  await sql("delete from model_calls; delete from daily_spend; delete from settings");
  await set({ autoTitles: false });
});
afterEach(() => until(async () => (await sql("select from holds")).length === 0));
afterAll(() => search.close());

it("reserves the worst case before the call, and settles to what the provider reports", async () => {
  const { open, opened } = gate();
  the.model.script = () => ({ ...costing(700), hold: opened });
  const answer = await the.chat.start("hi");
  const [{ body }] = await until(() => the.model.requests.length > 0 && the.model.requests);
  const during = await budget();
  expect(during.spentUsd).toBe(0);
  expect(during.reservedUsd * 1e6).toBeGreaterThan(JSON.stringify(body).length + 2 * body.max_tokens);
  open();
  await answer.finished;
  expect(await budget()).toMatchObject({ spentUsd: 0.0007, reservedUsd: 0 });
});

it("shortens the answer near the end, and then refuses with the date and stores nothing", async () => {
  await set({ monthlyUsd: 0.01 });
  the.model.script = () => costing(9000);
  expect(codesOf(await the.chat.say("hi"))).toEqual(["answer_shortened"]);
  expect(the.model.requests[0].body.max_tokens).toBeLessThan(3500);

  expect(await refusal(the.chat)).toContain(`monthly spending limit of $0.01 does not cover`);
  expect(await refusal(the.chat)).toContain(`resets on ${firstOfNextMonth(today())}`);
  expect([(await the.chat.read()).messages.length, the.model.requests.length]).toEqual([2, 1]);
});

it("counts today for the daily limit, and this month for the monthly", async () => {
  await set({ dailyUsd: 0.03, monthlyUsd: 0.03 });
  the.model.script = () => costing(29_000);
  await the.chat.say("hi");
  await set({ monthlyUsd: 1 });
  expect(await refusal(the.chat)).toContain(`resets on ${addDays(today(), 1)}`);
  await sql("update daily_spend set day = day - 40");
  await set({ monthlyUsd: 0.03 });
  expect((await the.chat.say("again")).metadata.outcome).toBe("done");
});

it("ends a turn at the limit for one turn, and starts the next afresh", async () => {
  await set({ turnUsd: 0.02 });
  the.model.script = ({ round }) => ({ ...costing(4000), ...call("list_files", { path: `p${round}` }) });
  for (const _ of [1, 2]) {
    const answer = await the.chat.say("work");
    expect(noticesOf(answer)).toMatchObject([
      { code: "over_budget", text: expect.stringContaining("for one turn") },
    ]);
    expect(answer.metadata.costMicros).toBeGreaterThan(8000);
    expect(answer.metadata.costMicros).toBeLessThanOrEqual(20_000);
  }
});

it("holds all users together to the instance's limit, which only the owner sets or sees", async () => {
  const tokens = await Promise.all(Array.from({ length: 8 }, addMember));
  await set({ instanceUsd: 0.05, answerTokens: 256 });
  the.model.script = ({ body }) => ({
    text: "Done.",
    usage: { prompt_tokens: JSON.stringify(body).length, completion_tokens: body.max_tokens },
  });
  for (const token of tokens) await set({ autoTitles: false }, token);
  await Promise.all(tokens.map(async (token) => (await openChat(the.app, { token }).post("hi")).text()));
  const spent = (await ledger()).reduce((sum, { cost }) => sum + cost, 0);
  expect(spent).toBeLessThanOrEqual(50_000);
  expect(spent).toBeGreaterThan(40_000);

  const [token] = tokens;
  expect(await refusal(openChat(the.app, { token }))).toMatch(/^[^$]*this server's monthly spending limit/);
  await expect(set({ instanceUsd: null }, token)).rejects.toThrow("Only the owner");
  await expect(set({ unpricedTokens: 6e6 }, token)).rejects.toThrow("at most 5,000,000 tokens");
  expect(await (await the.app.api("/api/settings", { token })).text()).not.toContain("instanceUsd");
});

it("settles a stopped call at all that it had reserved, marked as an estimate", async () => {
  the.model.script = () => ({ text: "Half ", breaks: "hang" });
  const answer = await the.chat.start("hi");
  await until(() => textOf(answer.message));
  const { reservedUsd } = await budget();
  await the.chat.stop();
  expect((await answer.finished).metadata).toMatchObject({
    estimated: true,
    costMicros: Math.round(reservedUsd * 1e6),
  });
  expect(await ledger()).toMatchObject([{ outcome: "stopped", estimated: true, output_tokens: 8192 }]);
});

it("bounds a finished call that reports no usage by what it wrote, and charges nothing for a refusal", async () => {
  the.model.script = () => ({ text: "Twelve bytes", usage: false });
  await the.chat.say("hi");
  the.model.script = () => ({ status: 400 });
  await the.chat.say("hi");
  expect(await ledger()).toMatchObject([
    { estimated: true, output_tokens: 12 },
    { estimated: false, cost: 0 },
  ]);
});

it("counts the whole output limit of a call that ran into it unheard, and reported no usage", async () => {
  the.model.script = () => ({ finishReason: "length", usage: false });
  await the.chat.say("think it over");
  expect(await ledger()).toMatchObject([{ estimated: true, output_tokens: 8192 }]);
});

it("goes on, within the limit for one turn, with a conversation that has grown too dear for it", async () => {
  the.model.script = ({ said }) => `Re: ${said.slice(0, 10)}`;
  for (let turn = 0; turn < 12; turn++) await the.chat.say(`Message ${turn}. ${"and so on ".repeat(2000)}`);
  await set({ turnUsd: 0.1 });
  the.model.plain = () => "The gist.";
  // Another process has no count of the last prompt, and so reserves by its bytes.
  const chat = openChat(await the.app.another(), { id: the.chat.id });
  const answer = await chat.say("Next.");
  expect([textOf(answer), ...codesOf(answer)]).toEqual(["Re: Next.", "context_too_dear", "summarised"]);
  expect(answer.metadata.costMicros).toBeLessThanOrEqual(100_000);
  expect(the.model.plainRequests.map(({ said }) => said).join()).toContain("Message 0.");
  for (const _ of [1, 2, 3]) expect((await chat.say("And?")).metadata.outcome).toBe("done");
  expect(codesOf(await chat.say("And?"))).toEqual([]);
  expect((await chat.post("word ".repeat(30_000))).status).toBe(429);
});

it("goes on the next day with a conversation that has grown too dear for a whole day", async () => {
  the.model.script = () => "Read.";
  for (let turn = 0; turn < 6; turn++) await the.chat.say("and so on ".repeat(2000));
  await set({ dailyUsd: 0.1 });
  await sql("update daily_spend set day = day - 1");
  const answer = await openChat(await the.app.another(), { id: the.chat.id }).say("Next.");
  expect([textOf(answer), codesOf(answer)[0]]).toEqual(["Read.", "context_too_dear"]);
});

it("builds a long conversation's reservation on the provider's last count", async () => {
  the.model.script = () => "Read.";
  await the.chat.say("word ".repeat(30_000));
  the.model.script = () => ({ text: "Half ", breaks: "hang" });
  const answer = await the.chat.start("more");
  await until(() => textOf(answer.message));
  await the.chat.stop();
  const [first, stopped] = await ledger();
  expect(stopped.input_tokens).toBeGreaterThan(JSON.stringify(the.model.requests[1].body).length / 4);
  expect(stopped.input_tokens).toBeLessThan(first.input_tokens + 1000);
});

it("flags a model of unknown price once, and holds it to a number of tokens", async () => {
  await set({ unpricedTokens: 30_000 });
  the.model.script = () => costing(14_000);
  const first = await the.chat.say("hi", { slot: "nop" });
  expect([codesOf(first), first.metadata.costMicros]).toEqual([["price_unknown"], null]);
  expect(codesOf(await the.chat.say("hi", { slot: "nop" }))).toEqual([]);
  expect(await refusal(the.chat, { slot: "nop" })).toContain("30,000 tokens");
});

it("moves to cheaper slots at 75% and 90%, and says so", async () => {
  await addSlot(the.app, "mid", the.model, { price: { input: 0.5, output: 1 } });
  await addSlot(the.app, "low", the.model, { price: { input: 0.1, output: 0.2 } });
  await set({ monthlyUsd: 1 });
  const steps = [];
  for (const tokens of [760_000, 300_000, 10]) {
    the.model.script = () => costing(tokens);
    const answer = await openChat(the.app).say("hi");
    steps.push([answer.metadata.slot, ...codesOf(answer)]);
  }
  expect(steps).toEqual([["a"], ["mid", "tier_standard"], ["low", "tier_economy"]]);
  for (const slot of ["mid", "low"]) await the.app.api(`/api/agent/slots/${slot}`, { method: "DELETE" });
});

it("charges a paid search at the owner's price, and goes without it when the budget is short", async () => {
  the.model.script = rounds({ ...costing(100), ...call("web_search", { query: "news" }) }, costing(100));
  await set({ searchUsd: 0.25 });
  expect((await the.chat.say("look")).metadata.costMicros).toBe(250_200);
  expect((await ledger())[1]).toMatchObject({ cause: "tool", provider: "brave", cost: 250_000 });

  await set({ monthlyUsd: 0.4 });
  search.requests.length = 0;
  const answer = await the.chat.say("again");
  expect([toolsOf(answer)[0].state, answer.metadata.costMicros]).toEqual(["output-available", 200]);
  expect(noticesOf(answer)[0].text).toMatch(/does not cover this call.*DuckDuckGo was asked instead/);
  expect(search.requests.map(({ url }) => url)).toEqual([expect.stringContaining("/html/")]);
});

it("settles a hold that a dead process left, once, even if that process wakes", async () => {
  const { open, opened } = gate();
  the.model.plain = () => ({ text: "ready", hold: opened });
  const tested = the.app.api("/api/agent/slots/a/test", { method: "POST" });
  const { reservedUsd } = await until(async () => (await budget()).reservedUsd > 0 && budget());
  the.app.runtime.liveHolds.clear();
  await until(async () => {
    await sql("update holds set lease_until = now()");
    return (await budget()).spentUsd > 0;
  });
  open();
  await tested;
  expect(await budget()).toMatchObject({ spentUsd: reservedUsd, reservedUsd: 0 });
  expect(await ledger()).toMatchObject([{ cause: "test", outcome: "interrupted", estimated: true }]);
});
