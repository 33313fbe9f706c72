import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { startInngest } from "@/tests/stand-ins/inngest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { agentsOf, byTask, delegating } from "@/tests/support/agents";
import { startApp } from "@/tests/support/app";
import { gate, noticesOf, openChat, textOf, toolsOf, until, verifyChain } from "@/tests/support/chat";
import { query } from "@/tests/support/database";
import { botOf, newUser, setUpBot } from "@/tests/support/surfaces";

let app, other, model, inngest, telegram;
const sql = (text) => query(app.databaseUrl, text);
const asleep = () => Promise.all(app.instances.map(({ runtime }) => runtime.shifts.ended()));
const windingDown = () => until(app.runtime.turns.isWindingDown);

beforeAll(async () => {
  [model, inngest, telegram] = await Promise.all([startModel(), startInngest(), startTelegram()]);
  const env = {
    ...model.env,
    ...inngest.env,
    ...telegram.rootEnv,
    A0P_SERVERLESS: "1",
    A0P_LOG_FORMAT: "text",
  };
  app = await startApp({ ...env, A0P_FUNCTION_SECONDS: "8" }, { inShifts: true });
  other = await app.another({ A0P_FUNCTION_SECONDS: "300" });
  await inngest.connect((path, init) =>
    other.api(path, { ...init, token: null, headers: { host: "127.0.0.1", ...init.headers } }),
  );
});
beforeEach(async () => {
  await asleep();
  model.requests.length = 0;
});
afterAll(async () => {
  expect(await verifyChain(app)).toMatchObject({ valid: true });
  await inngest.stop();
  await app.stop();
  await Promise.all([model.stop(), telegram.close()]);
});

test("a shift lasts until what follows the answer is done, and needs no help from Inngest", async () => {
  model.script = () => "Hello.";
  model.plain = () => sleep(300).then(() => "A greeting");
  const chat = openChat(app);
  await chat.say("Hi");
  await asleep();
  expect((await chat.read()).title).toBe("A greeting");
  expect(await sql("select from undigested_turns union all select from holds")).toEqual([]);
  expect(inngest.events).toEqual([]);
});

test("a turn that outlasts its function goes on through Inngest, sub-agents too, with no step made twice", async () => {
  const slow = (reply) => () => windingDown().then(() => reply);
  model.script = byTask({
    Plan: rounds(delegating("Write it"), "All done."),
    Write: rounds(slow(call("write_file", { path: "a.txt", content: "a" })), "Written."),
  });
  const answer = await openChat(app).say("Plan it");

  expect(textOf(answer)).toBe("All done.");
  expect(agentsOf(answer)).toMatchObject([{ text: "Written.", calls: [{ state: "output-available" }] }]);
  expect(noticesOf(answer)).toEqual([]);
  expect(model.requests).toHaveLength(4);
  expect(inngest.events.map(({ name }) => name)).toContain("a0p/work.left");
  expect(await sql("select from model_calls where estimated")).toEqual([]);
});

test("a step that fits no function is cut off, paid for, and counted against the turn", async () => {
  const { open, opened } = gate();
  model.script = () =>
    model.requests.length === 1 ? { breaks: "hang" } : { text: "At ", hold: opened, rest: "last." };
  const chat = openChat(app);
  await (await chat.post("Think for ever")).body.cancel();
  await until(() => model.requests.length === 2);
  expect(await sql("select takeovers from turns")).toEqual([{ takeovers: 1 }]);
  open();
  expect(textOf(await chat.settled())).toBe("At last.");
  expect(await sql("select outcome from model_calls where estimated")).toEqual([{ outcome: "interrupted" }]);
});

test("nothing is done while no function is awake, and Inngest's tick does what has come due", async () => {
  model.script = () => "The weather is fine.";
  const plan = {
    name: "Weather",
    trigger: { kind: "cron", cron: "0 0 1 1 *" },
    action: { kind: "agent", text: "Look" },
  };
  await app.api("/api/schedules", { json: plan });
  await asleep();
  await sql("update schedules set due_at = now()");
  await app.api("/api/schedules");
  await sleep(1200);
  expect(await sql("select from runs")).toEqual([]);

  await inngest.tick("*/1 * * * *");
  await until(
    async () => (await sql("select from notifications where body = 'The weather is fine.'")).length === 1,
  );

  await sql(
    "update runs set ended_at = now() - interval '10 years', created_at = now() - interval '10 years'",
  );
  await until(async () => (await sql("select from runs where status <> 'done'")).length === 0);
  await sql("update notifications set created_at = now() - interval '10 years'");
  await inngest.tick("7 * * * *");
  expect(await sql("select from notifications where body = 'The weather is fine.'")).toEqual([]);
});

test("a bot takes webhooks only, is registered once, and answers from a function that was asleep", async () => {
  const refused = await app.api("/api/surfaces/telegram", {
    method: "PUT",
    json: { mode: "connect", values: telegram.values },
  });
  expect((await refused.json()).error.message).toContain("choose the webhook");

  model.script = ({ said }) => `Re: ${said}`;
  await setUpBot(other, "telegram", telegram, "webhook");
  const sam = await (await newUser(other)).link(telegram);
  await asleep();
  expect((await botOf(app, "telegram")).state).toBe("connected");
  await sam.ask("Anybody there?");
  expect(telegram.calls.filter(({ method }) => method === "setWebhook")).toHaveLength(1);
});

test("the resolver says that this host has no sandbox, and the model is not offered one", async () => {
  const { effective_capabilities } = await (await app.api("/api/resolver/preview?scope=global")).json();
  expect(effective_capabilities.excluded).toContainEqual(
    expect.objectContaining({
      capability: "commands",
      available: false,
      reason: "not-on-this-host",
      tools: [],
    }),
  );
  model.script = rounds(call("run_command", { command: "echo hi" }), "I cannot.");
  const answer = await openChat(other).say("Run it");
  expect(model.requests[0].declared).not.toContain("run_command");
  expect(toolsOf(answer)[0].state).toBe("output-error");

  const ran = await other.api("/api/terminal/exec", { json: { command: "echo hi" } });
  expect(await ran.text()).toContain("This host cannot run commands itself");
});
