import { getTableName } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newCaller, newCustomTool, newHook, newReceiver, newWebhook } from "@/tests/access/calls";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { startGoogleApps } from "@/tests/stand-ins/google-apps";
import { startModel } from "@/tests/stand-ins/model";
import { newSubscription } from "@/tests/stand-ins/push-service";
import { startApp } from "@/tests/support/app";
import { openChat, verifyChain } from "@/tests/support/chat";
import { connect } from "@/tests/support/connections";
import { everyRow, query } from "@/tests/support/database";
import { connected, newUser, setUpBot } from "@/tests/support/surfaces";
import { rotateKey } from "./rotate-key";
import { sealedColumns } from "./sealed-columns";

const NEW = "n".repeat(40);
const API_KEY = "the-slots-own-key-0123456789";
let app, model, google, telegram, tampered;

beforeAll(async () => {
  [model, google, telegram] = await Promise.all([startModel(), startGoogleApps(), startTelegram()]);
  app = await startApp({ ...model.env, ...google.env, ...telegram.rootEnv, A0P_ALLOW_HOSTS: google.host });
  const send = async (path, json, method = "POST") => {
    const response = await app.api(path, { json, method });
    expect(response.ok, await response.text()).toBe(true);
  };
  await send("/api/agent/slots/own", { baseUrl: model.url, model: "stand-in", apiKey: API_KEY }, "PATCH");
  await send("/api/hooks", newHook);
  await send("/api/custom-tools", {
    ...newCustomTool,
    handlerType: "webhook",
    handler: "https://tool.test/",
  });
  await send("/api/bridge/receivers", {
    ...newReceiver,
    auth: { kind: "header", name: "x-key", secret: "s3cret" },
  });
  await send("/api/bridge/callers", newCaller);
  await send("/api/schedules", newWebhook);
  await send("/api/mcp-servers", { name: "local", command: "true" });
  await send("/api/machines", {
    kind: "modal",
    name: "far",
    image: "debian",
    tokenId: "ak-1",
    tokenSecret: "as-0123456789abcdef",
  });
  await send("/api/push/devices", { ...newSubscription("https://push.test/").json, name: "Phone" });
  await send("/api/connections/github/app", { clientId: "id", clientSecret: "secret" }, "PUT");
  await connect(app, google);
  await send("/api/connections/google/authorize", { permissions: ["mail.read"] });
  await setUpBot(app, "telegram", telegram);
  tampered = await newUser(app);
  await query(app.databaseUrl, "update audit_heads set signature = 'forged' where user_id = $1", [
    tampered.id,
  ]);
});
afterAll(async () => {
  await app.stop();
  await Promise.all([model.stop(), google.close(), telegram.close()]);
});

test("every column that is named as sealed is one that a rotation seals anew", async () => {
  const columns = await query(
    app.databaseUrl,
    "select table_name || '.' || column_name as name from information_schema.columns where column_name like 'sealed%'",
  );
  const listed = sealedColumns({}).map(({ table, column }) => `${getTableName(table)}.${column.name}`);
  expect(columns.map(({ name }) => name).filter((name) => !listed.includes(name))).toEqual([
    "push_devices.sealed_subscription",
  ]);
});

test("the key changes under a running server, and the old one then opens nothing", async () => {
  const old = { secret: app.env.A0P_SECRET, id: app.runtime.keys.keyId };
  await expect(app.another({ A0P_SECRET: NEW })).rejects.toThrow("different instance key");
  await app.instances[0].stop();
  const both = await app.another({ A0P_SECRET: NEW, A0P_SECOND_SECRET: old.secret });
  expect(await verifyChain(both)).toMatchObject({ valid: true });
  await expect(app.another({ A0P_SECRET: NEW })).rejects.toThrow("until `a0p key rotate` has run");

  const before = (await everyRow(app.databaseUrl)).join().split(`${old.id}.`).length - 1;
  expect(before).toBeGreaterThan(12);
  expect(await rotateKey(both.runtime)).toEqual({ secrets: before - 1, unreadable: 0, chains: 2 });
  expect(await rotateKey(both.runtime)).toBeUndefined();
  expect((await everyRow(app.databaseUrl)).filter((row) => row.includes(`${old.id}.`))).toEqual([]);
  await both.stop();

  await expect(app.another()).rejects.toThrow("different instance key");
  const after = await app.another({ A0P_SECRET: NEW });
  expect(await verifyChain(after)).toMatchObject({ valid: true });
  expect(await verifyChain(after, tampered.token)).toMatchObject({ valid: false });
  await connected(after, "telegram");
  await query(app.databaseUrl, "delete from hooks");
  await openChat(after).say("Hello", { slot: "own" });
  expect(model.requests.at(-1).headers.authorization).toBe(`Bearer ${API_KEY}`);
  expect(await (await after.api("/api/notifications")).text()).toContain("Turn push on again");
});
