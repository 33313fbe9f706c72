import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { migrateDatabase } from "@/db/migrate";
import { makeDueBackup } from "@/lib/backup/due-backup";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { startInngest } from "@/tests/stand-ins/inngest";
import { startMcpServer } from "@/tests/stand-ins/mcp-server";
import { startModel } from "@/tests/stand-ins/model";
import { startGitHub, startGoogle } from "@/tests/stand-ins/services";
import { migrationsUpTo, newMachine, started } from "@/tests/support/backups";
import { startSetUpStripe } from "@/tests/support/billing";
import { connect } from "@/tests/support/connections";
import { everyRow, query } from "@/tests/support/database";
import { tempFolder } from "@/tests/support/temp-folder";
import { examine } from "./examine";

const API_KEY = "the-slots-own-key-0123456789";
const BASE = { A0P_ENV_FILE: "/dev/null", PORT: "0", A0P_SANDBOX: "just-bash" };
const SECRET = { A0P_SECRET: "the key of this a0p" };

/** Each topic's line. Those of the machine that the test runs on are left out. */
async function lines(env) {
  const found = await examine({ ...BASE, ...env });
  const own = found.filter(
    ({ topic, level }) => !["Data folder", "Database"].includes(topic) || level === "fail",
  );
  return Object.fromEntries(
    own.map(({ topic, level, text, mend }) => [topic, `${level}: ${text} ${mend ?? ""}`]),
  );
}
const saying = (patterns) =>
  Object.fromEntries(
    Object.entries(patterns).map(([topic, pattern]) => [topic, expect.stringMatching(pattern)]),
  );

test("tries every connection, changes no row, spends nothing, and says how to mend each that breaks", async () => {
  const [model, google, github, telegram, stripe, inngest, mcp] = await Promise.all([
    startModel(undefined, { apiKey: API_KEY }),
    startGoogle(),
    startGitHub(),
    startTelegram(),
    startSetUpStripe(),
    startInngest(),
    startMcpServer(),
  ]);
  const stops = [
    model.stop,
    google.close,
    github.close,
    telegram.close,
    stripe.close,
    inngest.stop,
    mcp.close,
  ];
  onTestFinished(() => Promise.all(stops.map((stop) => stop())));
  const A0P_ALLOW_HOSTS = [google, github, mcp].map(({ host }) => host).join();
  const app = await started({ ...google.env, ...github.env, A0P_ALLOW_HOSTS }, { idle: true });
  const slot = { provider: "openai-compatible", baseUrl: model.url, model: "stand-in", apiKey: API_KEY };
  const saveSlot = (json) => app.api("/api/agent/slots/a", { method: "PATCH", json });
  await Promise.all([
    saveSlot(slot),
    connect(app, google),
    connect(app, github),
    app.api("/api/mcp-servers", { json: { name: "notes", url: `${mcp.url}/mcp` } }),
    app.api("/api/admin/backups", { method: "PUT", json: { passphrase: "a long passphrase" } }),
  ]);
  await makeDueBackup(app.runtime, new AbortController().signal);
  const env = { ...app.env, ...telegram.rootEnv, ...telegram.tokenEnv, ...stripe.env, ...inngest.env };

  const topics = [
    "Schema",
    "Instance key",
    "Model slot a",
    "Google",
    "GitHub",
    "Telegram",
    "Stripe",
    "Inngest",
  ];
  const all = ["Settings", "Server", "Sandbox", ...topics, "MCP notes", "Backups"];
  const before = await everyRow(app.databaseUrl);
  expect(await lines(env)).toEqual(saying(Object.fromEntries(all.map((topic) => [topic, /^ok: /]))));
  expect(await everyRow(app.databaseUrl)).toEqual(before);
  expect([model.requests, model.plainRequests]).toEqual([[], []]);

  await saveSlot({ apiKey: `${API_KEY}-revoked` });
  google.fail(/token$/, () => Response.json({ error: "invalid_grant" }, { status: 400 }));
  github.tokens.clear();
  telegram.revoke();
  // Its secret was sealed for the old address, so that no longer opens either.
  await query(app.databaseUrl, "update mcp_servers set url = replace(url, '/mcp', '/gone')");
  await query(app.databaseUrl, "update backup_plans set problem = 'The disk is full.'");
  const wrong = {
    STRIPE_SECRET_KEY: "sk_test_wrong0123456789",
    INNGEST_SIGNING_KEY: "signkey-test-abcdef012345",
  };
  const broken = await everyRow(app.databaseUrl);
  const found = await lines({ ...env, ...wrong });
  expect(found).toMatchObject(
    saying({
      "Instance key": /^fail: It does not open 1 of 5 stored secrets/,
      "Model slot a": /^fail: .*refuses the key.*Account → Models/,
      Google: /^fail: .*has ended. Reconnect/,
      GitHub: /^fail: .*has ended. Reconnect/,
      Telegram: /^fail: .*Mend its set-up/,
      Stripe: /^fail: .*Copy STRIPE_SECRET_KEY/,
      Inngest: /^fail: .*Copy INNGEST_SIGNING_KEY/,
      "MCP notes": /^fail: .*does not answer as an MCP server/,
      Backups: /^fail: .*The disk is full/,
    }),
  );
  expect(await everyRow(app.databaseUrl)).toEqual(broken);
  for (const secret of [API_KEY, env.A0P_SECRET, env.TELEGRAM_BOT_TOKEN, ...Object.values(wrong)])
    expect(JSON.stringify(found)).not.toContain(secret);

  expect((await lines({ ...app.env, ...SECRET }))["Instance key"]).toMatch(/^fail: .*different instance key/);
  expect((await lines({ ...app.env, A0P_SECRET: "" }))["Instance key"]).toMatch(
    /^fail: .*Put instance.key back/,
  );
});

test("leaves an empty, an older and a newer database as they are", async () => {
  const env = await newMachine(SECRET, { empty: true });
  const schema = async () => (await lines(env)).Schema;
  expect(await schema()).toMatch(/^ok: The database is empty/);
  await migrateDatabase(env.DATABASE_URL, migrationsUpTo(1));
  expect(await schema()).toMatch(/^warn: It lacks \d+ migrations.*Start a0p/);
  await query(
    env.DATABASE_URL,
    "insert into drizzle.__drizzle_migrations (hash, created_at) values ('', 9e12)",
  );
  expect(await schema()).toMatch(/^fail: .*from a newer a0p/);
  expect((await lines(env)).Models).toMatch(/^warn: .*not checked/);
  expect(await query(env.DATABASE_URL, "select from drizzle.__drizzle_migrations")).toHaveLength(2);
});

test("makes nothing on a machine that was never started, and names a setting or a place that cannot work", async () => {
  const top = tempFolder({ file: "" });
  const A0P_DATA_DIR = join(top, "data");
  const fresh = await lines({ A0P_DATA_DIR });
  expect(Object.values(fresh).filter((line) => !line.startsWith("ok"))).toEqual([
    expect.stringMatching(/^warn: No model/),
  ]);
  expect(fs.readdirSync(top)).toEqual(["file"]);

  const DATABASE_URL = `postgresql://a0p:password@localhost/a0p?host=${top}`;
  for (const [env, topic, pattern] of [
    [{ PORT: "eighty" }, "Settings", /^fail: PORT must be a number/],
    [{ A0P_RATE_LIMIT: "many" }, "Settings", /^fail: A0P_RATE_LIMIT/],
    [{ A0P_DATA_DIR: join(top, "file/data") }, "Data folder", /^fail: .*set A0P_DATA_DIR/],
    [{ DATABASE_URL }, "Database", /^fail: .*cannot be reached.*Check DATABASE_URL/],
  ])
    expect((await lines({ A0P_DATA_DIR, ...env }))[topic]).toMatch(pattern);
});

test("checks the instance key before a migration, and says what it could not check", async () => {
  const app = await started({}, { idle: true });
  const [{ id, public_key }] = await query(app.databaseUrl, "table signing_keys");
  const env = await newMachine({ A0P_SECRET: app.env.A0P_SECRET }, { empty: true });
  expect((await lines(env)).Models).toMatch(/^warn: No model has a key/);
  await migrateDatabase(env.DATABASE_URL, migrationsUpTo(1));
  await query(
    env.DATABASE_URL,
    `insert into signing_keys (id, public_key) values ('${id}', '${public_key}')`,
  );

  const folderWith = (files) => ({ A0P_SECRET: "", A0P_DATA_DIR: tempFolder(files) });
  const good = { "instance.key": env.A0P_SECRET };
  for (const [change, pattern] of [
    [folderWith(good), /^ok: It is this database's/],
    [{ A0P_SECRET: "the key of another a0p" }, /^fail: .*different instance key/],
    [folderWith({}), /^fail: .*Put instance.key back/],
    [folderWith({ "instance.key": "x\n" }), /^fail: \/.*\/instance.key is damaged/],
    [folderWith({ ...good, "instance.key.old": "x\n" }), /^fail: \/.*\/instance.key.old is damaged/],
  ])
    expect(await lines({ ...env, ...change })).toMatchObject(
      saying({ Settings: /^ok/, "Instance key": pattern, Models: /^warn: .*not checked/ }),
    );

  const DATABASE_URL = `postgresql://a0p@localhost/a0p?host=${tempFolder()}`;
  expect((await lines({ ...env, DATABASE_URL })).Models).toMatch(/^warn: .*not checked/);
});
