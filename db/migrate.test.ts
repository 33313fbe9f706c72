import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "@/lib/secrets/digest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startApp } from "@/tests/support/app";
import { migrationsUpTo } from "@/tests/support/backups";
import { openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { createTestDatabase, query } from "@/tests/support/database";
import { manyConversations } from "@/tests/support/imports";
import { runEnded } from "@/tests/support/jobs";
import { tempFolder } from "@/tests/support/temp-folder";
import { migrateDatabase } from "./migrate";

const TOKEN = "a-token-from-before-the-upgrade";
const ANSWER = [
  { type: "round", slot: "a", provider: "p", model: "m", state: "done" },
  {
    type: "tool",
    callId: "old",
    name: "run_command",
    input: {},
    summary: "Run",
    state: "done",
    output: "The start",
    reveals: ["read_output"],
  },
  { type: "round", slot: "a", provider: "p", model: "m", state: "done" },
  { type: "text", text: "It ran." },
];

const FIRST_ROWS = `
  insert into users (id, email, role) values ('owner', 'owner@example.test', 'owner');
  insert into api_tokens (id, user_id, name, hash) values ('token', 'owner', 'Old', '${sha256(TOKEN)}');
  insert into settings values ('owner', '{"monthlyUsd": 7}');
  insert into conversations (id, user_id, title, named, head_id) values ('kept', 'owner', 'Kept', true, 'answer');
  insert into entries (conversation_id, id, user_id, parent_id, role, parts, outcome) values
    ('kept', 'question', 'owner', null, 'user', '[{"type": "text", "text": "Run it."}]', null),
    ('kept', 'answer', 'owner', 'question', 'assistant', '${JSON.stringify(ANSWER)}', 'done');
  insert into tool_outputs values ('kept', 'old', 'owner', 'The start and the rest', false, false);
  insert into model_calls (id, user_id, cause, slot, provider, model, outcome, input_tokens, cache_read_tokens,
      cache_write_tokens, output_tokens, reasoning_tokens, cost_micros, estimated, created_at)
    select id, 'owner', 'chat', 'a', 'p', 'm', 'done', 90, 0, 0, 10, 0, cost, false, now() - age::interval
    from (values ('1', 1500000, '0'), ('2', 500000, '0'), ('3', null, '0'), ('4', 9000000, '40 days')) calls (id, cost, age);`;

/** A database as it was after the first `count` migrations. */
async function databaseAfter(count: number, rows: string) {
  const database = await createTestDatabase({ empty: true });
  await migrateDatabase(database.url, migrationsUpTo(count));
  await query(database.url, rows);
  return database;
}

it("opens a database of the first schema whole, with its month's spend", async () => {
  const database = await databaseAfter(1, FIRST_ROWS);
  const model = await startModel(rounds(call("read_output", { id: "old" }), "Read."));
  const app = await startApp({ ...model.env, DATABASE_URL: database.url });
  onTestFinished(async () => {
    await app.stop();
    await Promise.all([model.stop(), database.drop()]);
  });

  expect(await (await app.api("/api/budget", { token: TOKEN })).json()).toMatchObject({
    monthlyUsd: 7,
    spentUsd: 2,
  });
  expect(await query(database.url, "select sum(unpriced_tokens)::int from daily_spend")).toEqual([
    { sum: 100 },
  ]);
  const chat = openChat(app, { id: "kept", token: TOKEN });
  expect((await chat.read()).messages.map(textOf)).toEqual(["Run it.", "It ran."]);
  const search = async () =>
    (await (await app.api("/api/search?q=running", { token: TOKEN })).json()).results;
  await until(async () => (await search()).length > 0);
  expect((await search()).map(({ messageId }) => messageId).sort()).toEqual(["answer", "question"]);
  expect(toolsOf(await chat.say("And the rest?"))[0].output).toBe("The start and the rest");

  const api = (path, json) => app.api(`/api/chat/kept/${path}`, { token: TOKEN, json });
  const { steps } = await (await api("why/answer")).json();
  expect(steps.map(({ kind }) => kind)).toEqual(["model", "tool", "model"]);
  await api("rating", { messageId: "answer", rating: "up" });
  expect((await chat.read()).messages[1].metadata.rating).toBe("up");
});

it("goes on with an import and a scan that were under way before there were jobs", async () => {
  const database = await databaseAfter(
    5,
    `insert into users (id, email, role) values ('owner', 'owner@example.test', 'owner');
    insert into api_tokens (id, user_id, name, hash) values ('token', 'owner', 'Old', '${sha256(TOKEN)}');
    insert into imports (id, user_id, filename, status, lease_until, fence, cursor, counts) values ('half', 'owner',
      'a.json', 'running', now(), 1, 1, '{"imported": 1, "grown": 0, "skipped": 0, "failed": 0, "messages": 2}');
    insert into transcript_scans (id, user_id, slug, status, options)
      values ('scan', 'owner', 'all', 'running', '{"window": 10, "thresholds": {}}')`,
  );
  const dataDir = tempFolder();
  mkdirSync(join(dataDir, "files/imports/half"), { recursive: true });
  writeFileSync(join(dataDir, "files/imports/half/file"), JSON.stringify(manyConversations(3, 2)));
  const app = await startApp({ DATABASE_URL: database.url, A0P_DATA_DIR: dataDir });
  onTestFinished(() => app.stop().then(database.drop));

  const read = async (path) => (await app.api(path, { token: TOKEN })).json();
  expect(await runEnded(app, "scan", { token: TOKEN })).toMatchObject({ status: "done" });
  expect(await read("/api/import/half")).toMatchObject({ status: "done", imported: 3, messages: 6 });
  expect(await read("/api/transcripts/sources/all/report")).toMatchObject({ turns: 4 });
});
