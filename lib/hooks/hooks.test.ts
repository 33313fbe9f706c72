import { expect, it } from "vitest";
import { HOOK_POINT_NAMES } from "@/engine/hooks/hook";
import { SAMPLES } from "@/engine/hooks/samples";
import { query } from "@/tests/support/database";
import { withHooksApp } from "@/tests/support/hooks-app";

const the = withHooksApp();
const list = async () => (await (await the.app.api("/api/hooks")).json()).hooks;
const patch = (id, json) => the.app.api(`/api/hooks/${id}`, { method: "PATCH", json });
const sendTest = async (id) =>
  (await (await the.app.api(`/api/hooks/${id}/test`, { method: "POST" })).json()).results;

it("shows the secret once, keeps it sealed, and audits each change", async () => {
  const { secret, ...hook } = await the.addHook(["after_tool", "before_turn", "after_tool"]);
  expect(secret).toMatch(/^whsec_[\w+/]{43}=$/);
  expect(await list()).toEqual([
    { ...hook, points: ["before_turn", "after_tool"], tools: [], enabled: true },
  ]);
  const rows = await query(the.app.databaseUrl, "select * from hooks");
  expect(JSON.stringify([rows, await the.audit()])).not.toContain(secret.slice(6));

  await patch(hook.id, { tools: ["read_file"] });
  await patch(hook.id, { name: "<b>Other</b>" });
  expect(await list()).toEqual([{ ...hook, name: "<b>Other</b>", tools: ["read_file"] }]);
  await the.app.api(`/api/hooks/${hook.id}`, { method: "DELETE" });
  expect(await list()).toEqual([]);
  expect((await patch(hook.id, { enabled: true })).status).toBe(404);
  const actions = (await the.audit()).slice(0, 4).map(({ event }) => event.payload.action);
  expect(actions).toEqual(["hook.deleted", "hook.changed", "hook.changed", "hook.created"]);
});

it.each([
  [{ url: "example.test/hook" }, "not a web address"],
  [{ url: "http://example.test/hook" }, "A0P_ALLOW_HOSTS"],
  [{ url: "https://me:word@example.test/" }, "user name or password"],
  [{ points: [] }, "at least one"],
  [{ points: ["before_lunch"] }, "before_turn"],
  [{ name: " " }, "name"],
  [{ tools: ["run_comand"] }, "no tool named “run_comand”"],
])("refuses %j, on adding and on editing", async (fields, told) => {
  const { secret: _, ...hook } = await the.addHook(["before_tool"]);
  const json = { name: "New", url: hook.url, points: hook.points, ...fields };
  for (const response of [await the.app.api("/api/hooks", { json }), await patch(hook.id, fields)]) {
    expect([response.status, (await response.json()).error.message]).toEqual([
      422,
      expect.stringContaining(told),
    ]);
  }
  expect(await list()).toEqual([hook]);
});

it("holds ten hooks, however many are added at once", async () => {
  await Promise.all(Array.from({ length: 12 }, () => the.addHook(["after_tool"])));
  expect(await list()).toHaveLength(10);
});

it("asks a hook only while it is on", async () => {
  const { id } = await the.addHook(["before_turn"], { enabled: false });
  await the.chat.say("one");
  await patch(id, { enabled: true });
  await the.chat.say("two");
  await patch(id, { enabled: false });
  await the.chat.say("three");
  expect(the.webhook.deliveries.map(({ data }) => data.message)).toEqual(["two"]);
});

it("sends a test for each point, and accepts the amendments that the page shows", async () => {
  const { id } = await the.addHook(HOOK_POINT_NAMES, { enabled: false });
  the.webhook.answer = ({ type }) => ({ action: "amend", ...SAMPLES[type].amendment });
  expect(await sendTest(id)).toEqual(
    HOOK_POINT_NAMES.map((point) => ({
      point,
      ok: true,
      message: expect.stringMatching(/^It amended the sample in \d+ ms\.$/),
    })),
  );
  expect(the.webhook.deliveries.every(({ data }) => data.test)).toBe(true);
});

it.each([
  [
    "an error",
    (response) => response.writeHead(500).end(),
    "HTTP 500. In a turn, that would block the step.",
  ],
  [
    "a redirect",
    (response) => response.writeHead(307, { location: "/b" }).end(),
    "Redirects are not followed",
  ],
  ["a dropped connection", (response) => response.destroy(), "closed the connection early"],
  ["a huge reply", "x".repeat(3 * 2 ** 20), "over 2 MB"],
  ["a page", "<html>", "not JSON"],
  ["a misspelt action", { action: "blok" }, "not understood: action"],
])("says what is wrong with %s", async (_, reply, told) => {
  const { id } = await the.addHook(["before_turn"]);
  the.webhook.answer = () => reply;
  expect(await sendTest(id)).toEqual([
    { point: "before_turn", ok: false, message: expect.stringContaining(told) },
  ]);
});

it("sends nothing to a private address that the owner has not allowed", async () => {
  const { id } = await the.addHook(["before_turn"], { url: the.model.url.replace("http:", "https:") });
  expect(await sendTest(id)).toMatchObject([
    { ok: false, message: expect.stringContaining("A0P_ALLOW_HOSTS") },
  ]);
});
