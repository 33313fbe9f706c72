// Uses the built product, and keeps its backup, what it answered and its OpenAPI file in a folder for this version.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { version } from "@/package.json";
import { upload } from "../access/calls";
import { furnishFirstUser, MARK } from "../access/first-user";
import { startGoogleApps } from "../stand-ins/google-apps";
import { startIdentityProvider } from "../stand-ins/identity-provider";
import { call, rounds, startModel } from "../stand-ins/model";
import { startSetUpStripe, webhookOf } from "../support/billing";
import { openChat, until } from "../support/chat";
import { connect } from "../support/connections";
import { query } from "../support/database";
import { a0p } from "../support/run-a0p";
import { startServer } from "../support/server";
import { fileOf, marked, PASSING, PASSPHRASE, store } from "./stored";

const WORDS = `${MARK} déjà vu, 日本語 \u{1f600} "quoted" \\ <b>`;

assert.ok(!fs.existsSync(fileOf(version, "")), `${version} is recorded already. Raise the version first.`);
const [model, provider, google, stripe] = await Promise.all([
  startModel(),
  startIdentityProvider(),
  startGoogleApps(),
  startSetUpStripe(),
]);
const env = { ...model.env, ...provider.env, ...google.env, ...stripe.env, A0P_ALLOW_HOSTS: google.host };
const server = await startServer({ env: { ...env, A0P_RATE_LIMIT: "0" } });

async function send(path, options = {}) {
  const response = await server.api(path, options);
  assert.ok(response.ok, `${path}: ${await response.clone().text()}`);
  return response.json();
}

async function useAsOwner() {
  const ids = await furnishFirstUser(server, model, provider);
  await connect(server, google);
  const trigger = { kind: "cron", cron: "0 9 * * 1", timezone: "Europe/Paris" };
  await send("/api/schedules", { json: { name: WORDS, trigger, action: { kind: "notify" } } });
  await send("/api/budget", { method: "PUT", json: { monthlyUsd: 7 } });
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  await send("/api/files/upload", { method: "POST", body: upload("bytes.bin", everyByte) });
  model.script = rounds(
    call("write_file", { path: "notes/é.md", content: WORDS }),
    call("run_command", { command: "cat notes/é.md" }),
    WORDS,
  );
  await openChat(server).say(WORDS);
  return ids;
}

async function useAsCustomer() {
  const { token } = await send("/api/admin/users", { json: { email: "customer@example.com" } });
  for (const [paid, item] of ["core", "credits_10"].entries()) {
    stripe.pay((await send("/api/stripe/checkout", { token, json: { item } })).id);
    await stripe.deliver(webhookOf(server), stripe.takeEvents());
    await until(async () => (await query(server.databaseUrl, "select from payments")).length > paid);
  }
  model.script = () => WORDS;
  await openChat(server, { token }).say(`A customer's ${MARK}`);
  return token;
}

/** Every route that reads without an id, and those of the objects whose id is known. */
async function readEverything(openapi, token, withIds = []) {
  const { conversations } = await send("/api/chat", { token });
  const plain = Object.keys(openapi.paths).filter(
    (path) => openapi.paths[path].get && !/[{]|gmail|drive|github|inngest/.test(path) && !PASSING.test(path),
  );
  const words = {};
  for (const path of [...plain, ...withIds, `/api/search?q=${MARK}&limit=50`]) {
    const response = await server.api(path, { token });
    const isJson = response.ok && response.headers.get("content-type")?.startsWith("application/json");
    const found = isJson ? marked(await response.json(), MARK) : ((await response.body?.cancel()) ?? []);
    if (found.length > 0) words[path] = [...new Set(found)];
  }
  const chats = await Promise.all(conversations.map(({ id }) => send(`/api/chat/${id}`, { token })));
  const billing = await send("/api/billing", { token });
  const { events } = await send("/api/audit/verify", { token });
  return { token, words, chats, billing, events };
}

try {
  const ids = await useAsOwner();
  const customer = await useAsCustomer();
  await until(async () => (await send("/api/chat")).conversations.every(({ title }) => title));
  const openapi = await send("/api/openapi.json");
  const withIds = [
    `/api/projects/${ids.project}`,
    `/api/skills/${ids.skill}`,
    `/api/chat/${ids.codeConversation}/proposals`,
    `/api/chat/${ids.conversation}/why/${ids.answer}`,
    `/api/replays/${ids.replay}`,
  ];
  const users = [
    await readEverything(openapi, server.ownerToken, withIds),
    await readEverything(openapi, customer),
  ];
  const workspace = join(server.dataDir, "workspaces", ids.userId);
  const files = fs
    .readdirSync(workspace, { recursive: true })
    .filter((path) => fs.statSync(join(workspace, path)).isFile())
    .map((path) => [path, fs.readFileSync(join(workspace, path), "base64")]);

  fs.mkdirSync(fileOf(version, ""));
  const passphraseFile = join(server.dataDir, "passphrase");
  fs.writeFileSync(passphraseFile, PASSPHRASE);
  const made = await a0p(["backup", fileOf(version, "data.backup"), "--passphrase-file", passphraseFile], {
    A0P_DATA_DIR: server.dataDir,
  });
  assert.equal(made.code, 0, made.stderr);
  const migrations = (await query(server.databaseUrl, "select from drizzle.__drizzle_migrations")).length;
  store(version, "answers", { mark: MARK, migrations, users, files: Object.fromEntries(files) });
  store(version, "openapi", { ...openapi, servers: undefined });
  console.log(made.stdout);
} finally {
  await Promise.all([server.stop(), model.stop(), provider.stop(), google.close(), stripe.close()]);
}
