import { writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { sql as raw } from "drizzle-orm";
import pg from "pg";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { openDatabase } from "@/db/database";
import { digestAll } from "@/lib/digest/digest";
import { tryRepeatedly } from "@/lib/jobs/try-repeatedly";
import { indexOlder } from "@/lib/search/index-older";
import { call, rounds } from "@/tests/stand-ins/model";
import { textOf, toolsOf, until } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { tempFolder } from "@/tests/support/temp-folder";
import { explainOutage } from "./explain-outage";

const DOWN = "The database is not answering. Try again in a moment.";
const FULL = "The server's disk is full. Try again once space has been freed.";

const the = withChatApp();
const sql = (text) => query(the.app.databaseUrl, text);
const explained = (work) => work.then(expect.unreachable, (error) => explainOutage(error)?.message);
const raise = (state) => `begin raise 'as planned' using errcode = '${state}'; end`;

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

/** Has PostgreSQL answer each insert into the table as it does on a full disk. The returned function ends that. */
async function fill(table) {
  await sql(`create function no_space() returns trigger language plpgsql as $$ ${raise("53100")} $$;
    create trigger no_space before insert on ${table} execute function no_space()`);
  const free = () => sql("drop function if exists no_space cascade");
  onTestFinished(free);
  return free;
}

it("knows a database that is out of reach, in a query and in a change, from any other socket", async () => {
  const folder = tempFolder();
  const away = openDatabase({ url: `postgresql://a0p@localhost/a0p?host=${folder}`, onError() {} });
  expect(await explained(away.db.execute(raw`select 1`))).toBe(DOWN);
  expect(await explained(away.change("somebody", () => {}))).toBe(DOWN);
  await away.close();
  const other = new Promise((_, reject) => connect(`${folder}/none`).on("error", reject));
  expect(await explained(other)).toBeUndefined();
});

it("knows a connection that is cut in the middle of a change", async () => {
  const cut = ({ db }) => db.execute(raw`select pg_terminate_backend(pg_backend_pid())`);
  expect(await explained(the.app.runtime.database.change("somebody", cut))).toBe(DOWN);
});

it.each([
  ["53100", FULL],
  ["57P03", DOWN],
  ["25P03", DOWN],
  ["23505", undefined],
  ["08P01", undefined],
])("explains PostgreSQL's %s as: %s", async (state, message) => {
  expect(await explained(the.app.runtime.database.db.execute(`do $$ ${raise(state)} $$`))).toBe(message);
});

it.runIf(process.platform === "linux")("knows a file that does not fit", async () => {
  expect(await explained(writeFile("/dev/full", "x"))).toBe(FULL);
});

it("refuses a message on a full disk with a 503 that says so, and takes it once there is space", async () => {
  const free = await fill("entries");
  const refused = await the.chat.post("Hello", { messageId: "m1" });
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "5"]);
  expect((await refused.json()).error).toEqual({ code: "unavailable", message: FULL });
  await free();
  expect(textOf(await the.chat.say("Hello", { messageId: "m1" }))).toBe("Re: Hello");
});

it("tells the model that a tool met a full disk", async () => {
  await fill("facts");
  the.model.script = rounds(call("remember", { fact: "I like tea" }), "Sorry.");
  expect(toolsOf(await the.chat.say("Remember it"))).toMatchObject([{ errorText: FULL }]);
});

it("learns from a turn once there is space, and does not pass it over", async () => {
  const pulls = async () => (await (await the.app.api("/api/bandit")).json()).domains?.[0].arms[0].pulls;
  const before = await pulls();
  const free = await fill("search_passages");
  await the.chat.say("Worth learning from");
  expect((await the.app.api("/api/bandit")).status).toBe(503);
  await free();
  expect(await until(pulls)).toBe(before + 1);
});

it("indexes an older conversation once there is space, without waiting for the next start", async () => {
  await the.chat.say("From long ago");
  await digestAll(the.app.runtime);
  await sql("delete from search_passages");
  const free = await fill("search_passages");
  await sql(`update conversations set indexed = false where id = '${the.chat.id}'`);
  const passedOver = new Set<string>();
  expect(await explained(indexOlder(the.app.runtime, passedOver))).toBe(FULL);
  await free();
  await indexOlder(the.app.runtime, passedOver);
  expect(await sql("select from conversations where not indexed")).toEqual([]);
});

it("takes a turn up again whose connection is cut while it reads, and does not fail it", async () => {
  const blocker = new pg.Client(the.app.databaseUrl);
  await blocker.connect();
  await blocker.query("begin; lock table approval_rules");
  the.model.script = rounds(call("list_files"), "Done.");
  const heard = (await the.chat.post("Look")).text().catch(() => {});
  const cutWaiting = `select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and wait_event = 'relation'`;
  await until(async () => (await sql(cutWaiting)).length > 0).finally(() => blocker.end());
  await heard;
  const answer = await the.chat.settled();
  expect([answer.metadata.outcome, textOf(answer)]).toEqual(["done", "Done."]);
});

it("does not count a full disk against a job's three tries", async () => {
  const { database, clock } = the.app.runtime;
  const hasty = { ...clock, after: (_ms, ring) => clock.after(0, ring) };
  let tries = 0;
  const attempt = () => database.db.execute(++tries <= 5 ? `do $$ ${raise("53100")} $$` : "select 1");
  await tryRepeatedly({ database, clock: hasty }, new AbortController().signal, attempt);
  expect(tries).toBe(6);
});
