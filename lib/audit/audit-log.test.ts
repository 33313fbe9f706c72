import { createHash, verify } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import canonicalize from "canonicalize";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startApp } from "@/tests/support/app";
import { openChat, until, verifyChain } from "@/tests/support/chat";
import { query } from "@/tests/support/database";
import { writeCheckpoints } from "./checkpoints";

let model;
let app;
let chat;

beforeAll(async () => {
  model = await startModel(
    rounds(call("write_file", { path: "diary.txt", content: "private words" }), "Saved."),
  );
});
afterAll(() => model.stop());
beforeEach(async () => {
  app = await startApp(model.env);
  await app.api("/api/settings", { method: "PATCH", json: { autoTitles: false } });
  chat = openChat(app);
  await chat.say("keep my private words");
});
afterEach(() => app.stop());

const run = (text, values) => query(app.databaseUrl, text, values);
const chain = () => run("select user_id, event, hash from audit_events order by seq");
async function checkpointed() {
  const [{ user_id, seq }] = await run("select user_id, seq::int from audit_heads");
  const file = join(app.dataDir, "files", "checkpoints", `${user_id}.json`);
  await until(() => existsSync(file) && JSON.parse(readFileSync(file, "utf8")).seq === seq);
}
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

it("puts every step of a turn on the chain, with the sentinels in the spec's order", async () => {
  const events = (await chain()).map(({ event }) => event).filter(({ thread_id }) => thread_id === chat.id);
  expect(events.map(({ payload }) => payload.action)).toEqual([
    "message.accepted",
    "model.called",
    "tool.started",
    "tool.finished",
    "model.called",
    "turn.ended",
  ]);
  expect(events[2].payload.sentinels).toEqual(["S6", "S5", "S2", "S3", "S8", "S7", "S4", "S1", "S9"]);
  expect(JSON.stringify(events)).not.toContain("private words");
});

it("can be checked by anybody, from the documented recipe and the public key", async () => {
  const links = await chain();
  const last = links.reduce((hash, { event }) => sha256(hash + canonicalize(event)), sha256("a0p-genesis"));
  const { head, publicKey } = await verifyChain(app);
  const statement = `a0p-audit-head:${links[0].user_id}:${links.length}:${last}`;
  expect(verify(null, Buffer.from(statement), publicKey, Buffer.from(head.signature, "base64url"))).toBe(
    true,
  );
});

it("20 turns at once, on two instances, leave one unbroken chain", async () => {
  const instances = [app, await app.another()];
  const before = (await verifyChain(app)).events;
  await Promise.all(Array.from({ length: 20 }, (_, index) => openChat(instances[index % 2]).say("again")));
  expect(await verifyChain(app)).toMatchObject({ valid: true, events: before + 20 * 6 });
});

it("deleting a conversation erases its words everywhere, and the chain still verifies", async () => {
  await app.api(`/api/chat/${chat.id}`, { method: "DELETE" });
  const tables = await run("select tablename from pg_tables where schemaname = 'public'");
  for (const { tablename } of tables) {
    expect(await run(`select 1 from ${tablename} row where row::text like '%private words%'`)).toEqual([]);
  }
  expect(await verifyChain(app)).toMatchObject({ valid: true, erased: 4 });
});

it("a checkpoint that could not be written is written later", async () => {
  const { storage } = app.runtime;
  const { put } = storage;
  storage.put = () => Promise.reject(new Error("The disk is full."));
  await chat.say("more");
  await writeCheckpoints(app.runtime).catch(() => {});
  storage.put = put;
  await checkpointed();
});

describe("tampering is detected, also after the chain has grown on", () => {
  const LAST = "(select max(seq) from audit_events)";

  it.each([
    ["a changed event", `update audit_events set event = replace(event::text, '"done"', '"failed"')::json`],
    ["changed content", "update audit_events set content = replace(content, 'private', 'public')"],
    [
      "content moved into the salt",
      "update audit_events set salt = salt || left(content, 5), content = substr(content, 6)",
    ],
    ["a removed event", "delete from audit_events where seq = 4"],
    [
      "reordered events",
      "update audit_events set seq = -seq where seq in (4, 5); update audit_events set seq = 9 + seq where seq < 0",
    ],
    ["a cut-off tail", `delete from audit_events where seq > ${LAST} - 2`],
    [
      "a cut-off tail with the head moved back",
      `delete from audit_events where seq = ${LAST};
       update audit_heads set (seq, hash) = (select seq, hash from audit_events where seq = ${LAST})`,
    ],
    ["a removed head", "delete from audit_heads"],
    ["a wiped chain", "delete from audit_events; delete from audit_heads"],
  ])("%s", async (_, statements) => {
    expect(await verifyChain(app)).toMatchObject({ valid: true });
    await run(statements);
    expect(await verifyChain(app)).toMatchObject({ valid: false, problem: expect.any(String) });
    expect((await chat.say("and again")).metadata.outcome).toBe("done");
    expect(await verifyChain(app)).toMatchObject({ valid: false });
  });

  it("a roll-back to an older head that was truly signed", async () => {
    const [old] = await run("select * from audit_heads");
    await chat.say("something to hide");
    await checkpointed();

    await run("delete from audit_events where seq > $1", [old.seq]);
    await run("update audit_heads set seq = $1, hash = $2, signature = $3", [
      old.seq,
      old.hash,
      old.signature,
    ]);
    expect((await verifyChain(app)).problem).toMatch(/cut off/);
    for (const text of ["cover", "it up"]) await chat.say(text);
    await writeCheckpoints(app.runtime);
    expect((await verifyChain(app)).problem).toMatch(/checkpointed/);
  });
});
