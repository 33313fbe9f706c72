import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { call, rounds, startModel } from "./stand-ins/model";
import { startRoundRobin } from "./stand-ins/round-robin";
import { gate, noticesOf, openChat, readAnswer, textOf, until, verifyChain } from "./support/chat";
import { query } from "./support/database";
import { apiAt, startServer } from "./support/server";

const LIMIT_MICROS = 150_000;
let model, servers, proxy, front;

const setLimit = (micros) =>
  servers[0].api("/api/budget", { method: "PUT", json: { monthlyUsd: micros / 1e6 } });

beforeAll(async () => {
  model = await startModel();
  const settings = {
    A0P_RATE_LIMIT: "0",
    A0P_SECRET: "f".repeat(64),
    A0P_SHARED_DATA: "1",
    A0P_DRAIN_SECONDS: "60",
  };
  const env = { ...model.env, ...settings };
  const first = await startServer({ env });
  const shared = { DATABASE_URL: first.databaseUrl, A0P_OWNER_TOKEN: first.ownerToken };
  const another = () => startServer({ dataDir: first.dataDir, env: { ...env, ...shared } });
  servers = [first, ...(await Promise.all([another(), another()]))];
  proxy = await startRoundRobin(servers.map(({ url }) => url));
  front = { api: apiAt(proxy.url, first.ownerToken) };
});
afterAll(async () => {
  expect(await verifyChain(servers[0])).toMatchObject({ valid: true });
  for (const server of servers.toReversed()) await server.stop();
  await Promise.all([model.stop(), proxy.stop()]);
});
beforeEach(async () => {
  await until(async () => (await sql("select from holds")).length === 0);
  await sql("delete from model_calls; delete from daily_spend");
  await setLimit(LIMIT_MICROS);
  model.billed = { input: 0, output: 0 };
  model.requests.length = 0;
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

it("streams a turn from a second server, and stops it from a third", async () => {
  model.script = () => ({ text: "On and on. ".repeat(2000), paceMs: 20 });
  const chat = openChat(front);
  const started = await chat.post("Talk");
  await started.body.cancel();
  const joined = await chat.reconnect();
  const answer = readAnswer(joined);
  await until(() => textOf(answer.message).includes("On and on. On"));
  const stopped = await chat.stop();

  expect(new Set([started, joined, stopped].map(({ headers }) => headers.get("x-served-by"))).size).toBe(3);
  const heard = await answer.finished;
  expect(heard.metadata.outcome).toBe("stopped");
  expect(textOf(await chat.settled())).toBe(textOf(heard));
});

it("shows a file on one server that was written on another", async () => {
  await front.api("/api/files/write", { json: { path: "shared.txt", content: "From the first" } });
  expect(await (await front.api("/api/files/read?path=shared.txt")).text()).toContain("From the first");
});

it("sends the security headers with a page, a route and a turn, and a new nonce with each page", async () => {
  model.script = () => "Hello.";
  const page = () => servers[0].api("/sign-in", { token: null });
  const replies = await Promise.all([
    page(),
    page(),
    servers[0].api("/api/ready"),
    openChat(servers[0]).post("Hi"),
  ]);
  for (const { headers } of replies)
    expect([headers.get("x-frame-options"), headers.get("x-content-type-options")]).toEqual([
      "DENY",
      "nosniff",
    ]);
  const nonces = replies
    .slice(0, 2)
    .map(({ headers }) => /script-src 'nonce-(.+?)'/.exec(headers.get("content-security-policy"))[1]);
  const [html] = await Promise.all(replies.map((reply) => reply.text()));
  expect(nonces[0]).not.toBe(nonces[1]);
  expect(new Set(html.match(/<script[^>]*>/g).map((tag) => tag.includes(`nonce="${nonces[0]}"`)))).toEqual(
    new Set([true]),
  );
});

it("runs each due job once on several processes", async () => {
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

it("holds 50 turns at once on several processes to the limit, with a ledger that equals the bill", async () => {
  model.script = (request) =>
    dearly(request, { text: "Working on it. ", paceMs: 10, ...(request.round === 0 && call("list_files")) });
  model.plain = (request) => dearly(request, { text: "A title" });
  const answers = await fiftyAtOnce(() => {});

  expect(await ledgerOnceQuiet()).toBe(billed());
  expect(billed()).toBeLessThanOrEqual(LIMIT_MICROS);
  expect(billed()).toBeGreaterThan(LIMIT_MICROS * 0.9);
  expect(answers.filter((answer) => /resets on \d{4}-\d\d-01/.test(answer)).length).toBeGreaterThan(35);
});

it("loses no accepted message when one of three servers is killed under load", async () => {
  await setLimit(1e9);
  model.script = ({ said }) => ({
    text: `Answer to ${/message \d+/.exec(said)}, in several words.`,
    paceMs: 30,
  });
  model.plain = () => "A title";
  const chats = Array.from({ length: 12 }, () => openChat(front));
  let cut = 0;
  const talking = chats.map(async (chat) => {
    for (let n = 0; n < 3; n++) {
      // A client that heard nothing sends again under the same id. One that heard 200 never does.
      const accepted = await until(() => chat.post(`message ${n}`, { messageId: `m${n}` }).catch(() => {}));
      expect(accepted.status).toBe(200);
      await accepted.text().catch(() => cut++);
      await until(() => chat.settled().catch(() => {}), 40_000);
    }
  });
  await until(() => model.requests.length >= chats.length + 6);
  await servers[2].kill9();
  await Promise.all(talking);

  expect(cut).toBeGreaterThan(0);
  const whole = [0, 1, 2].flatMap((n) => [`message ${n}`, `Answer to message ${n}, in several words.`]);
  for (const chat of chats) expect((await chat.read()).messages.map(textOf)).toEqual(whole);
  await ledgerOnceQuiet();
});

it("never counts less than the bill when calls are stopped, or their process is killed", async () => {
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
});

it("drains on SIGTERM: it is not ready, ends the step that it is in, and another server goes on", async () => {
  await servers[1].restart();
  const { open, opened } = gate();
  model.script = rounds({ text: "Looking. ", hold: opened, ...call("list_files") }, "Done.");
  const chat = openChat(servers[1]);
  const answer = await chat.start("Look");
  await until(() => textOf(answer.message).includes("Looking"));
  const ended = servers[1].stop();
  await until(async () => (await servers[1].api("/api/ready")).status === 503);
  expect((await servers[1].api("/api/health")).status).toBe(200);
  open();
  await Promise.all([ended, answer.finished.catch(() => {})]);

  const stored = await openChat(servers[0], { id: chat.id }).settled();
  expect([textOf(stored), noticesOf(stored)]).toEqual(["Looking. Done.", []]);
  expect(model.requests).toHaveLength(2);
  expect(await sql("select from model_calls where estimated")).toEqual([]);
});
