import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkInstanceKey } from "@/cli/doctor/keys";
import { readCheckpoint } from "@/lib/audit/checkpoints";
import { runtimeFor } from "@/lib/runtime/caller";
import { startModel } from "../stand-ins/model";
import { migrationsUpTo, newMachine, restoreInto, started } from "../support/backups";
import { openChat, textOf, verifyChain } from "../support/chat";
import { query } from "../support/database";
import { fileOf, marked, PASSING, PASSPHRASE, RELEASES, readStored } from "./stored";

/** Nothing here calls Stripe. These only turn billing on. */
const BILLING = { STRIPE_SECRET_KEY: "sk_test_unused", STRIPE_WEBHOOK_SECRET: "whsec_unused" };

async function countRows(url: string): Promise<Record<string, number>> {
  const tables = await query(url, "select tablename as name from pg_tables where schemaname = 'public'");
  const counts = tables.map(({ name }) => `select '${name}' as name, count(*)::int from "${name}"`);
  return Object.fromEntries(
    (await query(url, counts.join(" union all "))).map(({ name, count }) => [name, count]),
  );
}

/** What was said and done. How an answer is labelled may change. */
const contentOf = ({ title, pins, messages }) => ({
  title,
  pins: pins.map(({ text }) => text),
  messages: messages.map(({ id, role, parts, metadata }) => ({
    ...{ id, role, cost: metadata?.costMicros },
    parts: parts
      .map(({ text, toolName, input, output }) => ({ text, toolName, input, output }))
      .filter((part) => part.text ?? part.toolName),
  })),
});

test.each(RELEASES)("what was stored with %s opens whole", { timeout: 240_000 }, async (release) => {
  const { mark, migrations, users, files } = readStored(release, "answers");
  const backup = fs.readFileSync(fileOf(release, "data.backup"));
  // As that release left it, so that the start migrates it.
  const asReleased = { migrationsFolder: migrationsUpTo(migrations) };
  const env = await restoreInto(await newMachine({}, { empty: true }), backup, PASSPHRASE, asReleased);
  const before = await countRows(env.DATABASE_URL);
  const model = await startModel(() => "Still here.");
  onTestFinished(model.stop);
  // No workers: they would rightly expire and fire things, by today's date.
  const app = await started({ ...env, ...model.env, ...BILLING, A0P_OWNER_TOKEN: "" }, { idle: true });

  const after = await countRows(env.DATABASE_URL);
  expect(Object.keys(before).filter((table) => after[table] < before[table])).toEqual([]);
  expect((await checkInstanceKey(app.runtime)).text).toMatch(/opens its [1-9]\d* stored secrets/);

  for (const { token, words, chats, billing, events } of users) {
    const read = async (path) => (await app.api(path, { token })).json();
    expect(await verifyChain(app, token)).toMatchObject({
      valid: true,
      events: expect.toSatisfy((n) => n >= events),
    });
    expect(await readCheckpoint(runtimeFor(app.runtime, (await read("/api/auth/user")).id))).toBeDefined();
    for (const chat of chats) expect(contentOf(await read(`/api/chat/${chat.id}`))).toEqual(contentOf(chat));
    for (const [path, expected] of Object.entries(words).filter(([path]) => !PASSING.test(path))) {
      const found = marked(await read(path), mark);
      expect
        .soft(
          expected.filter((each) => !found.includes(each)),
          path,
        )
        .toEqual([]);
    }
    const { balanceUsd, paymentCount, history } = billing;
    expect(await read("/api/billing")).toMatchObject({ balanceUsd, paymentCount, history });
  }

  const [owner] = users;
  const read = async (path) => (await app.api(path, { token: owner.token })).json();
  const workspace = join(app.dataDir, "workspaces", (await read("/api/auth/user")).id);
  for (const [path, content] of Object.entries(files))
    expect(fs.readFileSync(join(workspace, path), "base64")).toBe(content);
  expect(await read("/api/budget")).toMatchObject({ monthlyUsd: 7 });

  app.runtime.turns.start();
  onTestFinished(() => app.runtime.turns.stop({ forNow: false }));
  const chat = openChat(app, { id: owner.chats[0].id, token: owner.token });
  expect(textOf(await chat.say("And now?", { slot: "a" }))).toBe("Still here.");
  expect(JSON.stringify(model.requests.at(-1).body.messages)).toContain("日本語");
  expect(await verifyChain(app, owner.token)).toMatchObject({ valid: true });
});
