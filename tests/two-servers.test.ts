import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { call, startModel } from "./stand-ins/model";
import { openChat, until, verifyChain } from "./support/chat";
import { query } from "./support/database";
import { startServer } from "./support/server";

const LIMIT_MICROS = 150_000;
let model;
let servers;

beforeAll(async () => {
  model = await startModel();
  const env = { ...model.env, A0P_RATE_LIMIT: "0", A0P_SECRET: "f".repeat(64) };
  const first = await startServer({ env });
  const shared = { DATABASE_URL: first.databaseUrl, A0P_OWNER_TOKEN: first.ownerToken };
  servers = [first, await startServer({ env: { ...env, ...shared } })];
  await first.api("/api/budget", { method: "PUT", json: { monthlyUsd: LIMIT_MICROS / 1e6 } });
});
afterAll(async () => {
  expect(await verifyChain(servers[0])).toMatchObject({ valid: true });
  for (const server of servers.toReversed()) await server.stop();
  await model.stop();
});
beforeEach(async () => {
  await sql("truncate model_calls, daily_spend");
  model.billed = { input: 0, output: 0 };
});

const sql = (text) => query(servers[0].databaseUrl, text);
const billed = () => model.billed.input + 2 * model.billed.output;

/** A provider as dear as one can be: a token for each byte of what it is told, and most of the output limit. */
const dearly = ({ body }, reply) => {
  const told = JSON.stringify([body.messages, body.tools]);
  const usage = { prompt_tokens: told.length, completion_tokens: Math.min(body.max_tokens, 3000) };
  return { ...reply, usage };
};

async function ledgerOnceQuiet() {
  await until(async () => (await sql("select from turns union all select from holds")).length === 0, 40_000);
  // A title is asked for a moment after its turn has ended.
  await sleep(300);
  await until(async () => (await sql("select from holds")).length === 0, 40_000);
  const { spentUsd } = await (await servers[0].api("/api/budget")).json();
  const [{ sum }] = await sql("select sum(cost_micros)::int from model_calls");
  expect(Math.round(spentUsd * 1e6)).toBe(sum);
  return sum;
}

const fiftyAtOnce = (afterSending) =>
  Promise.all(
    Array.from({ length: 50 }, async (_, n) => {
      const chat = openChat(servers[n % 2]);
      const response = await chat.post(`Message ${n}`);
      expect([200, 429]).toContain(response.status);
      if (response.ok) await afterSending(chat, n);
      return response.text().catch(() => "");
    }),
  );

it("runs each due job once on two processes", async () => {
  model.script = ({ said }) => `Done: ${/task \d/.exec(said)}`;
  const tasks = Array.from({ length: 6 }, (_, n) => `task ${n}`);
  for (const [n, text] of tasks.entries()) {
    const plan = {
      name: text,
      trigger: { kind: "cron", cron: "0 0 1 1 *" },
      action: { kind: "agent", text },
    };
    expect((await servers[n % 2].api("/api/schedules", { json: plan })).status).toBe(200);
  }
  await sql("update schedules set due_at = now()");

  const runs = () => sql("select status from runs where job = 'schedule' and ended_at is not null");
  await until(async () => (await runs()).length === tasks.length);
  expect(await sql("select from runs where job = 'schedule' and status <> 'done'")).toEqual([]);
  expect(model.requests.map(({ said }) => /task \d/.exec(said)[0]).sort()).toEqual(tasks);
  const told = await sql("select body from notifications where body like 'Done%' order by body");
  expect(told.map(({ body }) => body)).toEqual(tasks.map((task) => `Done: ${task}`));
});

it("holds 50 turns at once on two processes to the limit, with a ledger that equals the bill", async () => {
  model.script = (request) =>
    dearly(request, { text: "Working on it. ", paceMs: 10, ...(request.round === 0 && call("list_files")) });
  model.plain = (request) => dearly(request, { text: "A title" });
  const answers = await fiftyAtOnce(() => {});

  expect(await ledgerOnceQuiet()).toBe(billed());
  expect(billed()).toBeLessThanOrEqual(LIMIT_MICROS);
  expect(billed()).toBeGreaterThan(LIMIT_MICROS * 0.9);
  expect(answers.filter((answer) => /resets on \d{4}-\d\d-01/.test(answer)).length).toBeGreaterThan(35);
});

it("never counts less than the bill when calls are stopped, or their process is killed", async () => {
  model.requests.length = 0;
  model.script = (request) => dearly(request, { text: "A long answer. ".repeat(10), paceMs: 40 });
  const answered = fiftyAtOnce(async (chat, n) => {
    await until(() => model.requests.length >= 4);
    if (n % 4 === 0) await chat.stop();
  }).catch(() => {});
  await until(
    async () =>
      (await sql("select from model_calls where outcome = 'stopped'")).length > 0 ||
      model.requests.length > 8,
  );
  await servers[1].kill9();
  await answered;

  const ledger = await ledgerOnceQuiet();
  expect(ledger).toBeGreaterThanOrEqual(billed());
  expect(ledger).toBeLessThanOrEqual(LIMIT_MICROS);
  expect(await sql("select from model_calls where estimated")).not.toEqual([]);
  await servers[1].restart();
});
