import { randomUUID } from "node:crypto";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { BARRABLE } from "@/engine/members/barred";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { call, rounds } from "@/tests/stand-ins/model";
import { textOf, until, verifyChain } from "@/tests/support/chat";
import { gate, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { runEnded } from "@/tests/support/jobs";
import { memberOf } from "@/tests/support/skills";
import { chatter, connected } from "@/tests/support/surfaces";

let telegram;
const the = withChatApp(async () => {
  telegram = await startTelegram();
  return { ...telegram.rootEnv, ...telegram.tokenEnv };
});
afterAll(() => telegram.close());
afterEach(() =>
  setSettings(the.app, { memberMonthlyUsd: 25, barredSlots: [], barredTools: [], instanceUsd: null }),
);

const sql = (text, ...values) => query(the.app.databaseUrl, text, values);
const asOwner = async (path, options = {}) => (await the.app.api(path, options)).json();
const patch = ({ id }, json) => asOwner(`/api/admin/users/${id}`, { method: "PATCH", json });
const refusalOf = async (reply) => (await (await reply).json()).error?.message;
const spend = ({ id }, usd, daysAgo = 0) =>
  sql(
    "insert into daily_spend (user_id, day, micros, owner_micros, unpriced_tokens) values ($1, (now() at time zone 'utc')::date - $3::int, $2, $2, 0)",
    id,
    usd * 1e6,
    daysAgo,
  );

async function someone() {
  const member = await memberOf(the.app);
  await member.set({ autoTitles: false });
  return member;
}

test("the list of users is searched, and paged without a gap where many share a moment", async () => {
  await sql(`insert into users (id, email, role, created_at, suspended_at)
    select 'crowd-' || n, 'crowd_' || n || '@example.com', 'member', now() + (n / 7) * interval '1 microsecond',
      case when n = 3 then now() end from generate_series(1, 60) n`);
  const idsOf = async (search) => (await asOwner(`/api/admin/users?${search}`)).users.map(({ id }) => id);
  const all = await idsOf("q=CROWD_");
  expect(all).toHaveLength(60);
  for (const order of ["oldest", "newest"]) {
    const paged = [];
    for (let after = ""; after !== null; ) {
      const page = await asOwner(`/api/admin/users?q=crowd_&limit=10&order=${order}&after=${after}`);
      expect(page.users).toHaveLength(10);
      paged.push(...page.users.map(({ id }) => id));
      after = page.next;
    }
    expect(paged).toEqual(order === "oldest" ? all : all.toReversed());
  }
  expect([await idsOf("q=%25"), await idsOf("q=%00'"), await idsOf("suspended=true")]).toEqual([
    [],
    [],
    ["crowd-3"],
  ]);
  expect((await the.app.api("/api/admin/users?after=x")).status).toBe(422);
  await sql("delete from users where id like 'crowd-%'");
});

test("the owner's own account cannot be suspended, held to terms or deleted", async () => {
  const owner = await asOwner("/api/auth/user");
  for (const json of [{ suspended: true }, { monthlyUsd: 1 }])
    expect((await patch(owner, json)).error.code).toBe("conflict");
  expect((await asOwner(`/api/admin/users/${owner.id}`, { method: "DELETE" })).error.code).toBe("conflict");
  expect((await asOwner("/api/account/delete", { json: owner })).error.code).toBe("conflict");
  expect((await patch({ id: "nobody" }, { suspended: true })).error.code).toBe("not_found");
});

test("a budget holds for all members or for one, above the default too, and a member can only lower it", async () => {
  const [ada, bob] = [await someone(), await someone()];
  const limits = () => Promise.all([ada, bob].map(async (who) => (await who.send("/api/budget")).monthlyUsd));
  await setSettings(the.app, { memberMonthlyUsd: 5 });
  await patch(bob, { monthlyUsd: 80 });
  expect([...(await limits()), (await asOwner("/api/budget")).monthlyUsd]).toEqual([5, 80, 25]);
  await expect(ada.set({ monthlyUsd: 6 })).rejects.toThrow("at most $5");
  await expect(ada.set({ memberMonthlyUsd: 6 })).rejects.toThrow("Only the owner");
  await bob.set({ monthlyUsd: 60 });
  await spend(bob, 30);
  expect(textOf(await bob.chat().say("Hello"))).toBe("Re: Hello");

  expect((await patch(bob, { monthlyUsd: null })).terms).toEqual({});
  expect(await limits()).toEqual([5, 5]);
  await patch(bob, { monthlyUsd: 29 });
  await addSlot(the.app, "priced", the.model);
  await setSettings(the.app, { barredSlots: ["a"] });
  expect((await bob.chat().post("Hello")).status).toBe(429);
});

describe("a closed slot", () => {
  test("is out of a member's reach everywhere, and not of the owner's or of a member with other terms", async () => {
    const [ada, bob] = [await someone(), await someone()];
    await addSlot(the.app, "open", the.model);
    await setSettings(the.app, { barredSlots: ["a"] });
    await patch(bob, { barredSlots: [] });
    const messages = [{ role: "user", content: "Hello" }];
    for (const reply of [
      ada.chat().post("Hello", { slot: "a" }),
      ada.api("/api/hub/run", { json: { pattern: "fan_out", slots: ["a"], prompt: "Hello" } }),
      ada.api("/api/ai/complete", { json: { model: "a", messages } }),
    ])
      expect(await refusalOf(reply)).toContain("closed slot a");
    const modelsOf = async (who) => (await who.send("/v1/models")).data.map(({ id }) => id);
    const [closed, ...others] = (await modelsOf(bob)).filter(
      (
        (open) => (id) =>
          !open.includes(id)
      )(await modelsOf(ada)),
    );
    expect([closed, others]).toEqual([expect.any(String), []]);
    expect((await ada.api("/v1/chat/completions", { json: { model: closed, messages } })).ok).toBe(false);
    expect(the.model.requests).toEqual([]);

    await ada.chat().say("Hello");
    expect(the.model.requests.at(-1).body.model).not.toBe(the.model.env.A0P_MODEL);
    for (const chat of [bob.chat(), the.chat])
      expect(textOf(await chat.say("Hi", { slot: "a" }))).toBe("Re: Hi");
    expect((await patch(bob, { barredSlots: ["typo"] })).error.message).toContain('"typo" is not one of');
  });

  test("takes no further call of a turn that is running", async () => {
    const ada = await someone();
    const { slots } = await asOwner("/api/agent/slots");
    the.model.script = async () => {
      await patch(ada, { barredSlots: slots.filter(({ ready }) => ready).map(({ slot }) => slot) });
      return call("list_files");
    };
    expect(JSON.stringify(await ada.chat().say("Go"))).toContain("closed slot a");
    expect(the.model.requests).toHaveLength(1);
  });
});

describe("closed tools", () => {
  const declared = () => the.model.requests.at(-1).body.tools.map((tool) => tool.function.name);

  test("leave a member's turn, are explained by the resolver, and cannot be bound back", async () => {
    const ada = await someone();
    await setSettings(the.app, { barredTools: ["filesystem"] });
    the.model.script = rounds(call("run_command", { command: "echo ran" }), "Done.");
    await ada.chat().say("Go");
    expect(declared()).not.toContain("write_file");
    expect(the.model.requests.at(-1).results[0]).toContain("barred-by-owner");
    const { excluded } = (await ada.send("/api/resolver/preview?scope=global")).effective_capabilities;
    expect(excluded.find(({ capability }) => capability === "commands")).toMatchObject({
      permitted: false,
      approval_required: false,
      provenance: "owner-terms",
      reason: "barred-by-owner",
    });
    const json = { scope: "global", ref: "capability:filesystem", effect: "override" };
    expect(await refusalOf(ada.api("/api/resolver/bindings", { method: "PUT", json }))).toContain(
      "owner has closed it",
    );

    the.model.script = () => "Hello";
    await the.chat.say("Go");
    expect(declared()).toContain("write_file");
  });

  test("are refused at the door of a turn that is running", async () => {
    const ada = await someone();
    const script = rounds(call("write_file", { path: "late.txt", content: "late" }), "Done.");
    the.model.script = async (request) => {
      await patch(ada, { barredTools: ["filesystem"] });
      return script(request);
    };
    await ada.chat().say("Go");
    expect(the.model.requests.at(-1).results[0]).toContain("barred-by-owner");
  });

  test("close the routes that do the same", async () => {
    const ada = await someone();
    const tool = await ada.send("/api/custom-tools", {
      json: { name: "mine", description: "Mine", handlerType: "template", handler: "Mine" },
    });
    const task = { name: "Mine", trigger: { kind: "webhook" }, action: { kind: "agent", text: "Do it" } };
    const schedule = await ada.send("/api/schedules", { json: task });
    await patch(ada, { barredTools: Object.keys(BARRABLE) });
    for (const [family, path, json] of [
      ["commands", "/api/terminal/exec", { command: "echo ran" }],
      ["machines", "/api/terminal/exec", { command: "echo ran", machine: "docker:shared" }],
      ["hub", "/api/hub/run", { pattern: "fan_out", slots: ["a"], prompt: "Hello" }],
      ["custom_tools", `/api/custom-tools/${tool.id}/test`, { args: {} }],
      ["scheduled_tasks", "/api/schedules", task],
      ["reminders", "/api/schedules", { ...task, action: { kind: "notify" } }],
      ["mail", "/api/gmail/inbox"],
      ["drive", "/api/drive/files"],
    ])
      expect(await refusalOf(ada.api(path, { json })), path).toContain(`closed “${BARRABLE[family]}”`);
    const { runId } = await ada.post(`/api/schedules/${schedule.id}/run`);
    expect((await runEnded(the.app, runId, { token: ada.token })).error).toContain("The owner has closed");
    expect(the.model.requests).toEqual([]);
    expect(textOf(await ada.chat().say("Hello")), "a plain turn still works").toBe("Re: Hello");
  });
});

test("a suspension ends what runs, on any instance, refuses every way in, and can be lifted", async () => {
  const [ada, other] = [await someone(), await the.app.another()];
  const sam = chatter(telegram);
  await connected(the.app, "telegram");
  sam.say(`/start ${(await ada.post("/api/surfaces/link-code")).code}`);
  await sam.sees("inked");
  const hook = await ada.send("/api/schedules", {
    json: { name: "Hook", trigger: { kind: "webhook" }, action: { kind: "agent", text: "Do it" } },
  });
  const deliver = () =>
    the.app.api(new URL(hook.address).pathname, { json: { id: randomUUID() }, token: null });
  const held = gate();
  the.model.script = () => held.opened;
  await ada.chat().start("Think");
  await deliver();
  await the.app.tick();
  await ada.send("/api/terminal/exec", { json: { command: "sleep 600", background: true } });
  await until(() => the.model.requests.length === 2);

  await other.api(`/api/admin/users/${ada.id}`, { method: "PATCH", json: { suspended: true } });
  const open = () =>
    sql(
      `select id from turns where user_id = $1 union all select id from runs where user_id = $1 and ended_at is null
      union all select id from commands where user_id = $1 and status = 'running'`,
      ada.id,
    );
  await until(async () => (await open()).length === 0);
  held.open("Late");
  for (const reply of [ada.api("/api/chat"), ada.api("/v1/models"), deliver()])
    expect(await refusalOf(reply)).toContain("suspended this account");
  sam.say("/budget");
  await sam.sees("suspended this account");

  await patch(ada, { suspended: false });
  the.model.script = ({ said }) => `Re: ${said}`;
  await sam.ask("Back");
  expect((await deliver()).ok).toBe(true);
  expect(JSON.stringify(await ada.send("/api/audit"))).toMatch(/account\.reinstated.*account\.suspended/);
  expect((await verifyChain(the.app, ada.token)).valid).toBe(true);
  await other.stop();
});

test("a plan and credits are given by route", async () => {
  const { id } = await someone();
  await asOwner(`/api/admin/users/${id}/plan`, { method: "PUT", json: { plan: "founder" } });
  await asOwner(`/api/admin/users/${id}/credits`, { json: { usd: 2.5 } });
  expect(await asOwner(`/api/admin/users/${id}`)).toMatchObject({
    plan: "founder",
    complimentary: "founder",
    creditsUsd: 2.5,
  });
});

test("revenue stands against cost by month and by user, and both outlive a deleted account", async () => {
  const [payer, burner] = [await someone(), await someone()];
  await sql("delete from daily_spend");
  await Promise.all([spend(payer, 4), spend(burner, 9), spend(payer, 2, 40), spend(payer, 100, 400)]);
  await sql(
    "insert into stripe_customers (id, user_id, livemode, due_at) values ('cus', $1, false, now())",
    payer.id,
  );
  await sql(`insert into payments (id, customer_id, paid_at, paid_micros, refunded_micros, disputed_micros, lost_micros)
    values ('ch', 'cus', now(), 15e6, 1e6, 0, 0)`);
  const report = await asOwner("/api/admin/revenue?sort=loss");
  expect(report.months).toHaveLength(12);
  expect(report.months.filter(({ costUsd }) => costUsd > 0)).toMatchObject([
    { revenueUsd: 0, costUsd: 2 },
    { month: report.month, revenueUsd: 14, costUsd: 13 },
  ]);
  expect(report.users).toMatchObject([
    { id: burner.id, revenueUsd: 0, costUsd: 9 },
    { id: payer.id, revenueUsd: 14, costUsd: 4 },
  ]);
  expect(await asOwner("/api/admin/revenue?sort=revenue&limit=1")).toMatchObject({
    users: [{ id: payer.id }],
    moreUsers: 1,
  });

  for (const { id } of [payer, burner]) await asOwner(`/api/admin/users/${id}`, { method: "DELETE" });
  expect(await asOwner("/api/admin/revenue")).toMatchObject({
    months: report.months,
    users: [{ id: null, email: null, revenueUsd: 14, costUsd: 13 }],
  });
  await addSlot(the.app, "priced", the.model);
  await setSettings(the.app, { instanceUsd: 13, barredSlots: ["a"] });
  expect((await (await someone()).chat().post("Hello")).status, "the server's limit still counts it").toBe(
    429,
  );
});
