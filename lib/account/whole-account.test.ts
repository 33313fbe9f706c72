import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listUserTables } from "@/db/stores/user-tables";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { createToken } from "@/lib/auth/api-tokens";
import { makeEmailLink } from "@/lib/auth/email-links";
import { beginSecondFactor } from "@/lib/auth/second-factor";
import { signUp } from "@/lib/auth/sign-up";
import { catchUp } from "@/lib/digest/digest";
import { isSecretColumn, NOT_AS_ROWS } from "@/lib/export/tables";
import { callerFor } from "@/lib/runtime/caller";
import { newCaller, newCustomTool, newHook, newReceiver, newWebhook, upload } from "@/tests/access/calls";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, until, verifyChain } from "@/tests/support/chat";
import { gate, withChatApp } from "@/tests/support/chat-app";
import { everyRow, query } from "@/tests/support/database";
import { importFile } from "@/tests/support/imports";
import { memberOf, skillText } from "@/tests/support/skills";
import { invite, linkIn, PASSWORD } from "@/tests/support/visitor";
import { unzip } from "@/tests/support/zip";
import { finishDeletions } from "./delete-account";

const the = withChatApp();
const sql = (text, ...values) => query(the.app.databaseUrl, text, values);

/** Tables without a `user_id`, and where a user's part of each goes. A new one fails below until it is here. */
const OF_NO_USER = {
  users: "account.json; deleted first",
  turn_events: "the journal of an open turn, which conversations.json shows; deleted with the turn",
  run_steps: "the working state of a run, which runs.json and hub/ show; deleted with the run",
  stored_files: "the files themselves; deleted by their paths",
  loose_blobs: "content that no file has, which is swept within hours",
  payments: "billing.json; kept for the owner's books, and tied to nobody",
  founder_seats: "billing.json; the same",
  stripe_events: "only ids at Stripe",
  departed_spend: "a total of all deleted accounts",
  deletions: "the id, until all else is gone",
  email_links: "secrets; deleted by email",
  mail_requests: "in transit; deleted by email",
  surface_inbox: "in transit; deleted by chat account",
  sign_in_attempts: "counters by address or digest, which expire within a day",
  setup_links: "the server's",
  signing_keys: "the server's",
  surface_bots: "the server's",
};

/** Columns whose names might mean a secret, and do not. */
const NO_SECRET = /_tokens$|^schedules\.secret_unseen$|^memory_seeds\.hash$|^audit_(events|heads)\.hash$/;

describe("the schema", () => {
  test("has no table that export and deletion do not know", async () => {
    const { db } = the.app.runtime.database;
    const all = await sql("select tablename as name from pg_tables where schemaname = 'public'");
    const known = [...(await listUserTables(db)).map(({ name }) => name), ...Object.keys(OF_NO_USER)];
    expect(all.map(({ name }) => name).sort()).toEqual(known.sort());
  });

  test("deletes every table of a user's along with the user", async () => {
    const reached = await sql(`with recursive reached(id) as (
        select 'users'::regclass::oid
        union select conrelid from pg_constraint join reached on confrelid = reached.id
          where confdeltype = 'c' and (select bool_and(attnotnull or attname = 'user_id') from pg_attribute where attrelid = conrelid and attnum = any(conkey)))
      select id::regclass::text as name from reached`);
    const tables = await listUserTables(the.app.runtime.database.db);
    // A passage goes with its fact or conversation, and takes its sketch along. `deleteUser` names the postings.
    // A customer is tied to nobody afterwards.
    expect(
      tables.map(({ name }) => name).filter((name) => !reached.some((each) => each.name === name)),
    ).toEqual(["search_passages", "search_postings", "search_sketches", "stripe_customers"]);
  });

  test("has no column that looks secret and is exported", async () => {
    const tables = await listUserTables(the.app.runtime.database.db);
    const exported = tables.flatMap(({ name, columns }) =>
      columns.filter((column) => !isSecretColumn(name, column)).map((column) => `${name}.${column}`),
    );
    expect(
      exported.filter(
        (column) => /\..*(secret|token|password|hash|sealed)/.test(column) && !NO_SECRET.test(column),
      ),
    ).toEqual([]);
  });
});

/** A member with something of most kinds, and `mark` in all of their words. */
async function furnished(mark) {
  const { app, model } = the;
  const email = `${mark}@example.com`;
  const user = await signUp(app.runtime, new Headers(), linkIn((await invite(app)).url), {
    email,
    password: PASSWORD,
  });
  const caller = callerFor(app.runtime, user);
  const { token } = await createToken(caller, mark);
  const api = (path, options = {}) => app.api(path, { ...options, token });
  async function send(path, options = {}) {
    const response = await api(path, options);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
  await app.api(`/api/admin/users/${user.id}`, { method: "PATCH", json: { monthlyUsd: 30 } });
  await app.api(`/api/admin/users/${user.id}/credits`, { json: { usd: 1, note: mark } });
  await send("/api/settings", { method: "PATCH", json: { autoTitles: false, instructions: mark } });
  model.script = rounds(call("write_file", { path: "notes/kept.txt", content: mark }), mark);
  await openChat(app, { token }).say(`Remember ${mark}`);
  await send("/api/files/write", { json: { path: "binned.txt", content: `binned ${mark}` } });
  await send("/api/files/delete", { json: { path: "binned.txt" } });
  const { attachments } = await send("/api/attachments", {
    method: "POST",
    body: upload("sent.txt", `sent ${mark}`),
  });
  await send("/api/skills/import", { method: "POST", body: upload("SKILL.md", skillText(mark, mark)) });
  const messages = Array.from({ length: 250 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: `${mark} ${n}`,
  }));
  await importFile({ ...app, api }, "history.json", JSON.stringify([{ title: mark, messages }]));
  const made = {};
  for (const [path, json] of Object.entries({
    facts: { text: mark },
    projects: { name: mark },
    hooks: newHook,
    "custom-tools": newCustomTool,
    schedules: newWebhook,
    "bridge/receivers": newReceiver,
    "bridge/callers": newCaller,
    "terminal/exec": { command: `echo ${mark}` },
  }))
    made[path] = await send(`/api/${path}`, { json });
  const apiKey = `sk-${mark.toUpperCase()}-0123456789`;
  await send("/api/agent/slots/own", { method: "PATCH", json: { provider: "openai", apiKey } });
  const { secret } = await beginSecondFactor(caller, new Headers(), PASSWORD);
  await makeEmailLink(app.runtime, "reset", email);
  await sql(
    `with link as (insert into surface_links (id, user_id, surface, account_id, name) values ($2, $1, 'slack', $2, $2))
    insert into surface_inbox (surface, key, account_id) values ('slack', $2, $2)`,
    user.id,
    mark,
  );
  await catchUp(caller);
  await writeCheckpoints(app.runtime);
  const secrets = [token, apiKey, secret, made.schedules.address.split("/").at(-1)];
  return { ...user, token, api, secrets, attachment: attachments[0].id };
}

const tracesOf = async (...signs) =>
  [...(await everyRow(the.app.databaseUrl)), ...readdirSync(the.app.dataDir, { recursive: true })].filter(
    (line) => signs.some((sign) => line.includes(sign)),
  );

describe("an account", () => {
  let ada, bob;

  test("is exported whole, with no secret and nothing of anybody else's", async () => {
    [ada, bob] = [await furnished("adasown"), await furnished("bobsown")];
    const files = await unzip(await (await ada.api("/api/account/export")).arrayBuffer());
    for (const { name } of await listUserTables(the.app.runtime.database.db)) {
      if (name in NOT_AS_ROWS) continue;
      const [{ count }] = await sql(`select count(*)::int from ${name} where user_id = $1`, ada.id);
      expect(String(files[`tables/${name}.jsonl`]).split("\n").slice(0, -1), name).toHaveLength(count);
    }
    expect(JSON.parse(files["account.json"])).toMatchObject({
      email: ada.email,
      createdAt: expect.stringMatching(/^\d{4}-/),
      terms: { monthlyUsd: 30 },
    });
    expect(String(files["workspace/notes/kept.txt"])).toBe("adasown");
    expect(String(files[`attachments/${ada.attachment}/sent.txt`])).toBe("sent adasown");
    expect(String(Object.entries(files).find(([path]) => /^bin\/.*\/thing$/.test(path))[1])).toBe(
      "binned adasown",
    );
    expect(String(files["audit.jsonl"])).toContain("account.exported");
    expect(JSON.parse(files["conversations.json"])).toHaveLength(2);

    const stored = await sql(
      `select password_hash as value from users where id = $1 union all select hash from api_tokens
      union all select sealed_key from slots union all select sealed_secret from second_factors union all select secret_digest from schedules`,
      ada.id,
    );
    const text = Object.values(files).join();
    for (const secret of [...ada.secrets, ...stored.map(({ value }) => value), "bobsown", bob.id])
      expect(text).not.toContain(secret);
  });

  test("is deleted only with proof, in the middle of a turn too, and leaves no row and no file", async () => {
    const ask = (json) =>
      ada.api("/api/account/delete", { json: { email: ada.email, password: PASSWORD, ...json } });
    for (const json of [{ password: "wrong" }, { password: undefined }, { email: bob.email }])
      expect((await ask(json)).status).toBe(403);
    const held = gate();
    the.model.script = () => held.opened;
    await openChat(the.app, { token: ada.token }).start("Think");
    await until(() => the.model.requests.length > 0);
    const bobs = await tracesOf("bobsown");

    expect(await (await ask({})).json()).toEqual({ ok: true });
    held.open("Late");
    expect((await ada.api("/api/auth/user")).status).toBe(401);
    await writeCheckpoints(the.app.runtime);
    await sql("update deletions set created_at = now() - interval '1 hour'");
    await finishDeletions(the.app.runtime);
    const left = await tracesOf(ada.id, "adasown");
    // The owner's chain cannot lose an event. It keeps the id, and no longer the email.
    expect(
      left.filter(
        (row) =>
          !/^audit_events .*"salt":null,"content":null}$/.test(row) ||
          row.includes("adasown") ||
          row.includes(`"user_id":"${ada.id}"`),
      ),
    ).toEqual([]);
    expect(await tracesOf("bobsown")).toEqual(bobs);
    expect((await verifyChain(the.app, bob.token)).valid).toBe(true);
  });

  test("whose deletion was cut short is closed at once, and finished later", async () => {
    const { id, api } = await memberOf(the.app);
    const { storage } = the.app.runtime;
    const { removeUser } = storage;
    storage.removeUser = () => Promise.reject(new Error("The test has taken the disk away"));
    expect((await the.app.api(`/api/admin/users/${id}`, { method: "DELETE" })).status).toBe(500);
    storage.removeUser = removeUser;
    expect((await api("/api/auth/user")).status).toBe(403);
    await sql("update deletions set created_at = now() - interval '1 hour'");
    await finishDeletions(the.app.runtime);
    expect(await sql("select id from users where id = $1 union all select id from deletions", id)).toEqual(
      [],
    );
  });
});
