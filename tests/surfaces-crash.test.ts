import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { SURFACES } from "@/engine/surfaces/surface";
import { startModel } from "./stand-ins/model";
import { gate, textOf, until, verifyChain } from "./support/chat";
import { startServer } from "./support/server";
import { connected, envOf, newUser, startChatApps } from "./support/surfaces";

const PEOPLE = 20;
const EACH = 10;
const TAG = /#\d+\.\d+#/g;
const NOTICE = /hmmm: The server stopped.*/;

let apps, model, server;
/** Until it opens, every answer stops after its first word. */
const writing = gate();

/** Names every message since its last answer, as several that pile up share one. */
function answerAll({ body: { messages } }) {
  const answered = messages.findLastIndex(
    ({ role, content }) => role === "assistant" && content?.startsWith("Got"),
  );
  const unanswered = messages.slice(answered + 1).filter(({ role }) => role === "user");
  return { text: "Got ", hold: writing.opened, rest: JSON.stringify(unanswered).match(TAG).join(" ") };
}

beforeAll(async () => {
  [apps, model] = await Promise.all([startChatApps(), startModel(answerAll, { keep: false })]);
  const env = { ...model.env, ...envOf(apps, "rootEnv"), ...envOf(apps, "tokenEnv") };
  server = await startServer({ env });
});
afterAll(() => Promise.all([server.stop(), model.stop(), ...Object.values(apps).map((app) => app.close())]));

test("200 messages, with redeliveries, 429s and three kill -9s, are each handled once and answered", async () => {
  await Promise.all(SURFACES.map((surface) => connected(server, surface)));
  const people = await Promise.all(
    Array.from({ length: PEOPLE }, async (_, number) => {
      const app = apps[SURFACES[number % SURFACES.length]];
      const user = await newUser(server);
      await user.api("/api/settings", { method: "PATCH", json: { autoTitles: false, recall: false } });
      return { app, user, them: await user.link(app), tags: [] };
    }),
  );
  function everybodySays(count) {
    for (const [number, { app, them, tags }] of people.entries())
      for (let at = 0; at < count; at++) {
        tags.push(`#${number}.${tags.length}#`);
        const sent = them.say(tags.at(-1));
        if (tags.length % 3 === 0) app.redeliver(sent);
      }
  }
  const db = new pg.Client(server.databaseUrl);
  await db.connect();
  onTestFinished(() => db.end());
  const count = async (rows) => (await db.query(`select from ${rows}`)).rowCount;
  const reaches = (rows, wanted) => until(async () => (await count(rows)) === wanted, 40_000);
  const everyAppHad = (incident) =>
    reaches(`surface_bots where incidents -> '${incident}' is not null`, SURFACES.length);
  /** Only saves time. The last restart waits for the leases to lapse by themselves. */
  const lapseLeases = () =>
    db.query("update surface_bots set lease_until = now(); update turns set lease_until = now()");
  await reaches("surface_outbox", 0);

  // In the middle of the commits that take messages from the inbox.
  await db.query("begin; lock table entries in exclusive mode");
  everybodySays(2);
  const MARKED = `pg_locks waits join pg_locks holds using (pid)
    where not waits.granted and holds.relation = 'surface_inbox'::regclass and holds.mode = 'RowExclusiveLock'`;
  await until(() => count(MARKED));
  await server.kill9();
  await db.query("rollback");
  expect([await count("entries"), await count("surface_inbox where heard is null")]).toEqual([0, PEOPLE]);
  everybodySays(2);
  for (const { app, them } of people) app.fail("limit", { chat: them.person.direct });
  await lapseLeases();
  await server.restart();

  // With half an answer in every chat, and more messages waiting behind it.
  await reaches("surface_outbox where json_array_length(posted -> 'messages') = 1", PEOPLE);
  everybodySays(2);
  await reaches("entries where role = 'user'", PEOPLE * 6);
  await everyAppHad("rate_limited");
  await server.kill9();
  for (const status of ["running", "queued"])
    expect(await count(`turns where status = '${status}'`)).toBe(PEOPLE);
  everybodySays(2);
  writing.open();
  await lapseLeases();

  // In the one window: each app has taken a message, and its reply is on the way.
  const unconfirmed = new Map(Object.values(apps).map((app) => [app, []]));
  const killed = gate();
  for (const [app, taken] of unconfirmed)
    app.onPosted = (chat, { id }) => {
      taken.push(`${chat.id}/${id}`);
      return killed.opened;
    };
  await server.restart();
  await until(() => [...unconfirmed.values()].every((taken) => taken.length > 0), 40_000);
  await server.kill9();
  everybodySays(2);
  // A call that was still on the wire arrives within this.
  await sleep(100);
  for (const app of unconfirmed.keys()) app.onPosted = undefined;
  killed.open();
  await server.restart();

  await reaches("entries where role = 'user'", PEOPLE * EACH);
  await reaches("surface_outbox", 0);
  for (const { app, user, them, tags } of people) {
    const [conversation, ...others] = await user.conversations();
    const { messages } = await conversation.read();
    const saidBy = (who) =>
      messages.flatMap((message) => (message.role === who && textOf(message).trim()) || []);
    expect([saidBy("user"), others]).toEqual([tags, []]);
    expect(saidBy("assistant").join().match(TAG)).toEqual(tags);
    expect(await verifyChain(server, user.token)).toMatchObject({ valid: true });

    // Only what was in the window is there twice, and not on Discord, which knows it by its nonce.
    const chat = them.person.direct;
    const firstCopies = app === apps.discord ? [] : unconfirmed.get(app);
    const shown = app.shown(chat).filter(({ id }) => !firstCopies.includes(`${chat.id}/${id}`));
    const words = shown.slice(1).flatMap(({ text }) => text.replace(NOTICE, "").trim() || []);
    expect(words).toEqual(saidBy("assistant"));
  }
  await everyAppHad("replayed");
  expect(Object.values(apps).flatMap(({ violations }) => violations)).toEqual([]);
}, 180_000);
