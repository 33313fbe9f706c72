import { beforeEach, expect, it } from "vitest";
import { LOG_FILES } from "@/engine/logs/log-entry";
import { call, rounds } from "@/tests/stand-ins/model";
import { verifyChain } from "@/tests/support/chat";
import { callThatAsks, withChatApp } from "@/tests/support/chat-app";
import { setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { expireLogs } from "./expire-logs";

const the = withChatApp();
const read = async (stream, search = {}) =>
  (await (await the.app.api(`/api/logs/${stream}?${new URLSearchParams(search)}`)).json()).entries;
const eventsOf = (entries) => entries.map(({ subsystem, event }) => `${subsystem} ${event}`);
const sql = (text) => query(the.app.databaseUrl, text);

async function writeFile(path = "notes.md") {
  the.model.script = rounds(call("write_file", { path, content: "x" }), "Written");
  await the.chat.say(`Write ${path}`);
}

beforeEach(async () => {
  await setSettings(the.app, {
    logging: true,
    masterLog: true,
    sentinelLog: true,
    logDays: 30,
    autoTitles: false,
  });
  await sql("delete from log_entries");
});

it("logs a turn's steps in their order, newest first", async () => {
  await writeFile();
  const entries = await read("master");
  expect(eventsOf(entries).filter((event) => /^(model|tool|sentinel|turn|bandit)/.test(event))).toEqual([
    ...["bandit reward", "turn ended", "model call", "tool done", "sentinel pass"],
    "model call",
    "bandit select",
  ]);
  expect(entries.map(({ timestamp }) => timestamp)).toEqual(
    entries
      .map(({ timestamp }) => timestamp)
      .sort()
      .reverse(),
  );
  expect(await read("sentinel")).toMatchObject([
    { stream: "sentinel", conversationId: the.chat.id, data: { tool: "write_file", S4: "pass" } },
  ]);
});

it("logs which sentinel stopped a call", async () => {
  the.model.script = rounds(callThatAsks(), "Fine");
  await the.chat.say("Reach out");
  await the.chat.decide({ approved: false });
  expect(await read("sentinel")).toMatchObject([{ event: "fail", data: { S7: "pass", S4: "fail" } }]);
});

it("pages without a gap, and tails from an id", async () => {
  await writeFile();
  const all = await read("master");
  const paged = [];
  for (
    let page = await read("master", { limit: 3 });
    page.length > 0;
    page = await read("master", { limit: 3, before: page.at(-1).id })
  )
    paged.push(...page);
  expect(paged).toEqual(all);
  expect(await read("master", { q: "", subsystem: "", before: "", limit: "" })).toEqual(all);

  expect(await read("master", { after: all[0].id })).toEqual([]);
  await setSettings(the.app, { toolRounds: 9 });
  expect(await read("master", { after: all[0].id })).toMatchObject([{ summary: "Changed toolRounds" }]);
});

it("searches in any case and script, and takes the words as text", async () => {
  await writeFile("Été 100%_(東京).md");
  const found = async (q, subsystem = "tool") => (await read("master", { q, subsystem })).length;
  for (const q of ["éTÉ", "100%_(", "東京 write_file", " "]) expect([q, await found(q)]).toEqual([q, 1]);
  for (const q of ["É.é", "1%0", "[a-z]", "\\", "***=", "' or 1=1 --", "été winter", "ß İ"])
    expect([q, await found(q)]).toEqual([q, 0]);
  expect(await found("été", "model")).toBe(0);
  const statusOf = async (path) => (await the.app.api(path)).status;
  for (const path of ["master?q=%00", "master?before=x", "master?after=1e30", "other"])
    expect(await statusOf(`/api/logs/${path}`)).toBe(422);
});

it("gives each stream as a JSON Lines file, oldest first", async () => {
  await writeFile();
  await sql(`insert into log_entries (user_id, at, in_master, subsystem, event, summary, data)
    select id, now(), true, 'test', 'filler', n::text, '{}' from users, generate_series(1, 2100) n`);
  for (const [stream, name] of Object.entries(LOG_FILES)) {
    const response = await the.app.api(`/api/logs/${stream}/file`);
    expect(response.headers.get("content-disposition")).toContain(name);
    const lines = (await response.text())
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    for (const line of lines)
      expect(Object.keys(line)).toEqual(["timestamp", "stream", "subsystem", "event", "data"]);
    if (stream === "sentinel") expect(lines).toMatchObject([{ stream, event: "pass" }]);
    if (stream !== "master") continue;
    const numbers = lines.filter(({ event }) => event === "filler").map(({ data }) => Number(data.summary));
    expect(numbers).toEqual(Array.from({ length: 2100 }, (_, at) => at + 1));
  }
});

it("stops at once when logging is off, while the audit chain goes on", async () => {
  await writeFile("before.md");
  await setSettings(the.app, { logging: false });
  const [logged, { events }] = [await read("master"), await verifyChain(the.app)];
  expect(eventsOf(logged)).toContain("tool done");

  await writeFile("after.md");
  await setSettings(the.app, { toolRounds: 8 });
  expect(await read("master")).toEqual(logged);
  const chain = await verifyChain(the.app);
  expect(chain.valid).toBe(true);
  expect(chain.events).toBeGreaterThanOrEqual(events + 6);
});

it("turns one stream off, and leaves the others", async () => {
  await setSettings(the.app, { sentinelLog: false });
  await writeFile("one.md");
  await setSettings(the.app, { sentinelLog: true, masterLog: false });
  await writeFile("two.md");
  const filesIn = async (stream) =>
    (await read(stream, { subsystem: "sentinel" })).map(({ summary }) => summary.match(/\w+\.md/)[0]);
  expect([await filesIn("master"), await filesIn("sentinel")]).toEqual([["one.md"], ["two.md"]]);
});

it("hides what is older than the retention at once, and then deletes it", async () => {
  await writeFile("old.md");
  await read("master");
  await sql("update log_entries set at = at - interval '10 days'");
  await writeFile("new.md");
  expect(await read("sentinel")).toHaveLength(2);

  await setSettings(the.app, { logDays: 7 });
  expect(await read("sentinel")).toHaveLength(1);
  await expireLogs(the.app.runtime);
  await setSettings(the.app, { logDays: 30 });
  expect((await read("sentinel")).map(({ summary }) => summary)).toEqual([expect.stringContaining("new.md")]);
});

it("holds no key, and nothing of a deleted conversation", async () => {
  const key = the.model.env.A0P_MODEL_API_KEY;
  await writeFile(`${key}.md`);
  await writeFile("private.md");
  const file = async () => (await the.app.api("/api/logs/master/file")).text();
  expect(await file()).toContain("stopped by S5");
  for (const path of ["logs/master/file", "audit/export", `chat/${the.chat.id}`])
    expect(await (await the.app.api(`/api/${path}`)).text()).not.toContain(key);
  expect(await file()).toContain("private.md");
  await the.app.api(`/api/chat/${the.chat.id}`, { method: "DELETE" });
  expect(await file()).not.toContain("private.md");
});
