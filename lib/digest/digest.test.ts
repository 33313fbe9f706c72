import { expect, it, vi } from "vitest";
import { openChat } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { digestAll } from "./digest";

const the = withChatApp();
const sql = (text) => query(the.app.databaseUrl, text);
const pulls = async (app = the.app) => (await (await app.api("/api/bandit")).json()).domains[0].arms[0].pulls;

it("learns from each turn exactly once, with two instances at it", async () => {
  const other = await the.app.another();
  await Promise.all(
    Array.from({ length: 50 }, async (_, at) => {
      const app = at % 2 ? the.app : other;
      await openChat(app).say(`Number ${at}`);
      if (at % 10 === 0) await digestAll(app.runtime);
    }),
  );
  expect(await Promise.all([pulls(), pulls(other)])).toEqual([50, 50]);
  expect(await sql("select from undigested_turns")).toEqual([]);
});

it("passes over a turn that it cannot read, says so, and learns from those around it", async () => {
  const good = await the.chat.say("One");
  const before = await pulls();
  const bad = await openChat(the.app).say("Two");
  await the.app.api("/api/bandit", { method: "DELETE" });
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  await sql(`update entries set parts = '[null]' where id = '${bad.id}';
    insert into undigested_turns (user_id, conversation_id, answer_id)
    select user_id, conversation_id, id from entries where id in ('${bad.id}', '${good.id}') order by created_at desc`);

  expect([before, await pulls()]).toEqual([51, 1]);
  expect(logged).toHaveBeenCalledWith(expect.stringContaining("could not learn"));
  const { events } = await (await the.app.api("/api/audit?limit=5")).json();
  expect(events.map(({ event }) => event.payload.code)).toContain("not_learnt");
  logged.mockRestore();
});
