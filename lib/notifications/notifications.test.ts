import { afterAll, describe, expect, it } from "vitest";
import { expireNotifications } from "@/db/stores/notifications";
import { runtimeFor } from "@/lib/runtime/caller";
import { call, rounds } from "@/tests/stand-ins/model";
import { startPushService } from "@/tests/stand-ins/push-service";
import { openChat } from "@/tests/support/chat";
import { callThatAsks, withChatApp } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { everyRow } from "@/tests/support/database";
import { withSchedules } from "@/tests/support/schedules";
import { notify } from "./notify";

const service = await startPushService();
afterAll(service.close);
const the = withChatApp(() => ({ A0P_ALLOW_HOSTS: service.host }));
const my = withSchedules(the);

async function tell(...drafts) {
  const { id } = await my.send("GET", "/api/auth/user");
  await runtimeFor(the.app.runtime, id).change((change) => {
    for (const draft of drafts) notify(change, { kind: "finished", title: "Done", ...draft });
  });
}

const titles = (items) => items.map(({ title }) => title);
const devices = async () => (await my.send("GET", "/api/push/devices")).devices;

async function addDevice() {
  const device = service.subscribe((await my.send("GET", "/api/push/devices")).publicKey);
  return Object.assign(device, await my.send("POST", "/api/push/devices", device.json));
}

describe("the inbox", () => {
  it("lists, pages, marks as read and deletes, and a key stays used", async () => {
    await tell(
      { title: "One", key: "k" },
      { title: "Again", key: "k" },
      { title: "Two" },
      { title: "Three" },
    );
    const [three, two, one] = await my.inbox();
    expect(titles([three, two, one])).toEqual(["Three", "Two", "One"]);
    const page = await my.send("GET", `/api/notifications?before=${three.id}&limit=1`);
    expect(page).toMatchObject({ notifications: [{ id: two.id }], unread: 3 });

    await my.send("POST", `/api/notifications/${one.id}/read`);
    await my.send("DELETE", "/api/notifications");
    await my.send("DELETE", `/api/notifications/${two.id}`);
    await tell({ title: "Back", key: "k" });
    expect(titles(await my.inbox())).toEqual(["Three"]);
    expect((await my.sql("select title from notifications where deleted")).map(({ title }) => title)).toEqual(
      ["", ""],
    );
    await my.send("POST", "/api/notifications/read");
    expect(await my.send("GET", "/api/notifications/unread")).toEqual({ unread: 0 });
  });

  it("takes any text, and links to no other site", async () => {
    await tell({ title: "a\0\n<b>", body: `a0p_${"x".repeat(43)}`, href: "//else.test" }, { href: "/c/%" });
    expect((await my.inbox())[1]).toMatchObject({
      title: "a\uFFFD <b>",
      body: "[secret removed]",
      href: null,
    });
  });

  it("keeps the newest 500, for 90 days", async () => {
    await tell(...Array.from({ length: 503 }, (_, at) => ({ title: `N${at}` })));
    await my.sql("update notifications set created_at = now() - interval '91 days' where title = 'N502'");
    await expireNotifications(the.app.runtime.database.db);
    const { notifications, unread } = await my.send("GET", "/api/notifications?limit=500");
    expect([unread, notifications[0].title, notifications.at(-1).title]).toEqual([500, "N501", "N2"]);
  });

  it.each([
    ["answered", () => the.chat.decide({ approved: false })],
    ["stopped", () => the.chat.stop()],
    ["steered", () => the.chat.say("Never mind")],
    ["deleted", () => my.send("DELETE", `/api/chat/${the.chat.id}`)],
  ])("holds a request for approval until it is %s", async (_how, end) => {
    the.model.script = ({ said, round }) => (said === "Go" && round === 0 ? callThatAsks() : "Fine.");
    await the.chat.say("Go");
    expect(await my.inbox()).toMatchObject([
      { kind: "approval", body: "Run echo hello", href: `/c/${the.chat.id}` },
    ]);
    await end();
    expect(await my.inbox()).toEqual([]);
  });

  it("warns of a budget once at each level", async () => {
    await my.sql("delete from daily_spend");
    await setSettings(the.app, { monthlyUsd: 1, autoTitles: false });
    async function spend(usd) {
      the.model.script = () => ({ text: "Yes.", usage: { prompt_tokens: usd * 1e6, completion_tokens: 0 } });
      await openChat(the.app).say("Hi");
      await my.pass(1);
      return titles(await my.inbox())
        .join("; ")
        .replaceAll(" your monthly spending limit", "");
    }
    expect(await spend(0.7)).toBe("");
    expect(await spend(0.06)).toBe("You have used 75% of");
    expect(await spend(0.01)).toBe("You have used 75% of");
    expect(await spend(0.15)).toBe("You have used 90% of; You have used 75% of");
    expect(await spend(0.075)).toMatch(/^You have reached; You have used 90%/);
    await my.sql("delete from daily_spend");
  });
});

describe("push", () => {
  it("starts no job for a user without a device, not even once there is one", async () => {
    await tell({});
    const device = await addDevice();
    await my.pass(1);
    expect([device.messages, await my.sql("select from runs where job = 'push'")]).toEqual([[], []]);
  });

  it("reaches each device once, signed and encrypted, from two instances and under the emergency stop", async () => {
    const [phone, laptop, other] = [await addDevice(), await addDevice(), await the.app.another()];
    expect((await (await other.api("/api/push/devices")).json()).publicKey).toBe(phone.serverKey);
    await my.send("POST", "/api/emergency-stop");
    await tell({ title: "Süß 🍰", body: "Line\nline", href: "/console/runs" });
    await Promise.all([the.app.tick(), other.tick()]);
    await my.idle();
    await my.send("DELETE", "/api/emergency-stop");
    await other.stop();

    const [{ id }] = await my.inbox();
    const message = { id, tag: id, title: "Süß 🍰", body: "Line line", href: "/console/runs" };
    expect([phone.messages, laptop.messages]).toEqual([[message], [message]]);
    expect((await everyRow(the.app.databaseUrl)).join()).not.toContain(phone.json.keys.auth);
  });

  it("deletes a device on 404 and 410 only, tries again on 503, and lets no device hold up another", async () => {
    const all = [];
    for (const status of [404, 410, 403, 503])
      all.push(Object.assign(await addDevice(), { statuses: [status] }));
    await tell({});
    await my.pass(1);
    expect(all.map(({ messages }) => messages.length)).toEqual([0, 0, 0, 1]);
    expect(await devices()).toMatchObject([
      { id: all[2].id, problem: "The push service answered with HTTP 403.", pushedAt: null },
      { id: all[3].id, problem: null },
    ]);
    expect(await my.inbox()).toHaveLength(1);
  });

  it("holds pushes through quiet hours, and then sends those that are unread as one", async () => {
    const device = await addDevice();
    await setSettings(the.app, { quietHours: true, timeZone: "America/New_York", discoveryPush: false });
    await tell(...["A", "B", "C", "D", "Read"].map((title) => ({ title })));
    await my.send("POST", `/api/notifications/${(await my.inbox())[0].id}/read`);
    await tell({ title: "Urgent", urgent: true }, { title: "Off", kind: "discovery" });
    await my.pass(5 * 60 + 59);
    expect(titles(device.messages)).toEqual(["Urgent"]);
    await my.pass(1);
    await my.pass(1);
    expect(device.messages.slice(1)).toMatchObject([{ title: "4 new notifications", body: "A · B · C · D" }]);
  });

  it("pushes an approval only once it has gone unanswered for a while", async () => {
    const device = await addDevice();
    the.model.script = rounds(callThatAsks(), call("list_files"), "Done.");
    await the.chat.say("Go");
    the.app.time.now = (await my.inbox()).map(({ createdAt }) => Date.parse(createdAt))[0];
    await my.pass(0.2);
    expect(device.messages).toEqual([]);
    await my.pass(0.1);
    expect(device.messages).toMatchObject([{ body: "Run echo hello", href: `/c/${the.chat.id}` }]);
  });

  it("sends a test at once, and says what went wrong", async () => {
    const device = await addDevice();
    const test = () => my.send("POST", `/api/push/devices/${device.id}/test`);
    expect(await test()).toEqual({ ok: true });
    expect(titles(device.messages)).toEqual(["Push works"]);
    device.statuses.push(410);
    expect(await test()).toMatchObject({ refused: 409, message: expect.stringContaining("no longer takes") });
    expect(await devices()).toEqual([]);
  });

  it("refuses a subscription that could never work, and takes the same one once", async () => {
    const { json } = await addDevice();
    const add = (fields) => my.send("POST", "/api/push/devices", { ...json, ...fields });
    const offCurve = Buffer.alloc(65, 4).toString("base64url");
    expect((await add({ endpoint: "http://push.test/" })).message).toMatch(/^endpoint: Plain HTTP/);
    expect((await add({ keys: { ...json.keys, p256dh: offCurve } })).message).toMatch(/P-256/);
    expect((await add({ keys: { ...json.keys, auth: "short" } })).message).toMatch(/16 bytes/);
    await add({ name: "Renamed", keys: { ...json.keys, auth: `${json.keys.auth}==` } });
    expect(await devices()).toMatchObject([{ name: "Renamed" }]);
  });
});
