import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { STAND_IN_NAMES, startProvider } from "@/tests/stand-ins/providers/start-provider";
import { startApp } from "@/tests/support/app";
import { noticesOf, openChat, textOf } from "@/tests/support/chat";
import { query } from "@/tests/support/database";
import { patchSlot } from "@/tests/support/providers";
import { PROVIDERS } from "./catalog";

let app;
let gateway;
let claude;
let allowed;

beforeAll(async () => {
  [gateway, claude, allowed] = await Promise.all(["gateway", "claude", "local"].map(startProvider));
  app = await startApp({
    OPENAI_API_KEY: gateway.slot.apiKey,
    OPENAI_BASE_URL: gateway.slot.baseUrl,
    A0P_ALLOW_HOSTS: new URL(allowed.origin).host,
  });
});
afterEach(() => vi.unstubAllEnvs());
afterAll(async () => {
  await app.stop();
  await Promise.all([gateway, claude, allowed].map((standIn) => standIn.stop()));
});

const save = async (slot, patch, token = undefined) => (await patchSlot(app, slot, patch, token)).json();
const list = async (token = undefined) => (await (await app.api("/api/agent/slots", { token })).json()).slots;
const view = async (key, token = undefined) => (await list(token)).find(({ slot }) => slot === key);
const remove = (slot, token = undefined) => app.api(`/api/agent/slots/${slot}`, { method: "DELETE", token });
const tryOut = async (slot, token = undefined) =>
  (await app.api(`/api/agent/slots/${slot}/test`, { method: "POST", token })).json();
const storedKey = async (slot) =>
  (await query(app.databaseUrl, "select sealed_key from slots where slot = $1", [slot]))[0].sealed_key;
const newMember = async () =>
  (await (await app.api("/api/admin/users", { json: { email: `${randomUUID()}@example.com` } })).json())
    .token;

describe("a key", () => {
  it("is encrypted in the database, masked in replies, and kept when the mask comes back", async () => {
    const { apiKey } = claude.slot;
    const saved = await save("c", claude.slot);
    expect(saved).toMatchObject({ apiKey: `••••${apiKey.slice(-4)}`, ready: true, source: "own" });
    const dump = await query(app.databaseUrl, "select database_to_xml(true, true, '')::text");
    expect(JSON.stringify(dump)).toContain(await storedKey("c"));
    expect(JSON.stringify([dump, await list()])).not.toContain(apiKey);

    await save("c", { ...saved, label: "Renamed" });
    expect(await tryOut("c")).toMatchObject({ ok: true });
    expect(await save("c", { apiKey: null })).toMatchObject({ apiKey: null, label: "Renamed" });
  });

  it.each(["e", "d"])("does not follow slot %s to another host", async (slot) => {
    if (slot === "e") await save(slot, claude.slot);
    const before = await view(slot);
    const elsewhere = await startProvider(slot === "e" ? "claude" : "gateway");
    expect(await save(slot, { baseUrl: elsewhere.slot.baseUrl, apiKey: before.apiKey })).toMatchObject({
      apiKey: null,
    });
    await tryOut(slot);
    await elsewhere.stop();
    expect(elsewhere.headers).toHaveLength(2);
    expect(JSON.stringify(elsewhere.headers)).not.toContain("key-of-");
    await remove(slot);
  });

  it.each(STAND_IN_NAMES)("is never taken from the process's environment by the SDK for %s", async (name) => {
    const variables = Object.values(PROVIDERS).flatMap(({ keyVariables }) => keyVariables);
    for (const variable of [...variables, "ANTHROPIC_AUTH_TOKEN"]) vi.stubEnv(variable, "from-the-process");
    const standIn = await startProvider(name);
    await save("keyless", { ...standIn.slot, apiKey: null });
    await tryOut("keyless");
    await standIn.stop();
    expect(standIn.headers).toHaveLength(2);
    expect(JSON.stringify(standIn.headers)).not.toContain("from-the-process");
  });

  it("from the environment works, and stays there when its slot is changed", async () => {
    expect(await view("d")).toMatchObject({ provider: "openai", source: "environment" });
    expect((await remove("d")).status).toBe(409);
    expect((await patchSlot(app, "d", { apiKey: null })).status).toBe(409);
    await save("d", { model: "another-model" });
    expect(await storedKey("d")).toBeNull();
    expect(await tryOut("d")).toMatchObject({ ok: true, message: "another-model answered." });
  });

  it("that is also the environment's, but pasted for another host, survives a change", async () => {
    await save("twin", { ...claude.slot, apiKey: gateway.slot.apiKey });
    expect((await save("twin", { label: "Twin" })).apiKey).toBe(`••••${gateway.slot.apiKey.slice(-4)}`);
  });
});

describe("slots", () => {
  it.each(["a", "b", "c"])("%s cannot be deleted", async (slot) => {
    expect((await remove(slot)).status).toBe(422);
    expect(await view(slot)).toBeDefined();
  });

  it("can be added and deleted", async () => {
    await save("extra", allowed.slot);
    expect((await remove("extra")).ok).toBe(true);
    expect(await view("extra")).toBeUndefined();
    expect((await remove("extra")).status).toBe(404);
  });

  it("list a server's models before one is picked", async () => {
    await save("pick", { baseUrl: `${allowed.slot.baseUrl}/chat/completions/`, apiKey: allowed.slot.apiKey });
    expect(await tryOut("pick")).toMatchObject({ ok: false, models: ["another-model", allowed.slot.model] });
    await save("pick", { model: "another-model" });
    expect(await tryOut("pick")).toMatchObject({ ok: true });
  });

  it.each([
    ["UPPER", { provider: "xai" }, "lower-case"],
    ["fresh", { label: "No provider" }, "provider"],
    ["fresh", { provider: "openai-compatible" }, "baseUrl"],
    ["fresh", { baseUrl: "localhost:11434" }, "baseUrl"],
    ["fresh", { provider: "xai", apiKey: "two words" }, "copy it again"],
  ])("refuse %s with %j", async (slot, patch, words) => {
    expect(await save(slot, patch)).toMatchObject({ error: { message: expect.stringContaining(words) } });
    expect(await view(slot)).toBeUndefined();
  });
});

describe("a member", () => {
  it("uses the owner's slots without seeing a key or an address", async () => {
    const token = await newMember();
    const down = await startProvider("claude");
    await down.stop();
    await save("c", claude.slot);
    await save("down", down.slot);
    expect(await view("c", token)).toMatchObject({
      source: "owner",
      apiKey: "••••",
      baseUrl: "",
      ready: true,
    });
    expect(textOf(await openChat(app, { token }).say("hi", { slot: "c" }))).toBe("Hello.");

    const failed = await openChat(app, { token }).say("hi", { slot: "down" });
    expect(noticesOf(failed).at(-1).text).toContain("refused");
    const audit = await (await app.api("/api/audit", { token })).text();
    expect(JSON.stringify([await list(token), failed, await tryOut("down", token), audit])).not.toMatch(
      /127\.0\.0\.1|key-of-/,
    );
  });

  it("cannot change the owner's slot, but can lay their own over it and go back", async () => {
    const token = await newMember();
    const owners = await save("c", claude.slot);
    await save("shared", claude.slot);
    expect((await patchSlot(app, "c", { model: "dearer" }, token)).status).toBe(403);
    expect((await remove("shared", token)).status).toBe(404);

    expect(await save("c", { ...allowed.slot, apiKey: "••••" }, token)).toMatchObject({
      source: "own",
      apiKey: null,
    });
    await save("c", { apiKey: allowed.slot.apiKey }, token);
    expect(await tryOut("c", token)).toMatchObject({ ok: true, message: `${allowed.slot.model} answered.` });
    expect(await view("c")).toEqual(owners);
    expect(await view("c", await newMember())).toMatchObject({ source: "owner" });
    expect(await save("c", { provider: "anthropic", apiKey: null }, token)).toMatchObject({
      source: "owner",
    });
  });

  it("is refused a private address when saving, and by the network door if it was saved before", async () => {
    const token = await newMember();
    const refused = await patchSlot(app, "mine", gateway.slot, token);
    expect(refused.status).toBe(422);
    expect((await refused.json()).error.message).toContain("A0P_ALLOW_HOSTS");

    await save("mine", allowed.slot, token);
    await query(app.databaseUrl, "update slots set base_url = $1, sealed_key = null where slot = 'mine'", [
      gateway.slot.baseUrl,
    ]);
    gateway.headers.length = 0;
    expect(await view("mine", token)).toMatchObject({ apiKey: null });
    expect(await tryOut("mine", token)).toMatchObject({
      ok: false,
      message: expect.stringContaining("A0P_ALLOW_HOSTS"),
    });
    expect(gateway.headers).toEqual([]);
  });
});
