import { afterAll, beforeAll, expect, test } from "vitest";
import { SURFACES } from "@/engine/surfaces/surface";
import { startModel } from "./stand-ins/model";
import { textOf, until, verifyChain } from "./support/chat";
import { query } from "./support/database";
import { startServer } from "./support/server";
import { connected, envOf, newUser, startChatApps } from "./support/surfaces";

const PEOPLE = 20;
const EACH = 10;
const TAG = /#\d+\.\d+#/g;

let apps, model, server;

/** Names every message since its last answer, as several that pile up share one. */
function answerAll({ body: { messages } }) {
  const answered = messages.findLastIndex(
    ({ role, content }) => role === "assistant" && content?.startsWith("Got"),
  );
  const unanswered = messages.slice(answered + 1).filter(({ role }) => role === "user");
  return { text: `Got ${JSON.stringify(unanswered).match(TAG).join(" ")}`, paceMs: 30 };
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
    for (const [number, { app, them, tags }] of people.entries()) {
      app.fail("limit", { chat: them.person.direct });
      for (let at = 0; at < count; at++) {
        tags.push(`#${number}.${tags.length}#`);
        const sent = them.say(tags.at(-1));
        if (tags.length % 3 === 0) app.redeliver(sent);
      }
    }
  }
  const holds = (sql) => until(async () => (await query(server.databaseUrl, sql)).length > 0, 40_000);

  everybodySays(2);
  await holds("select from surface_inbox where heard is not null");
  await server.kill9();
  everybodySays(2);
  await server.restart();

  await holds("select from turns");
  everybodySays(2);
  await holds("select from turns where status = 'queued'");
  await server.kill9();
  everybodySays(2);
  await server.restart();

  // The one window: the app has taken a message, and a0p dies before it has stored that.
  let cut;
  apps.telegram.onPosted = async (_, message) => {
    if (cut) return;
    cut = message;
    await server.kill9();
  };
  await until(() => cut, 40_000);
  const unconfirmed = await until(
    async () => !(await server.api("/api/health").catch(() => undefined)) && cut,
  );
  everybodySays(2);
  await server.restart();

  const tagsShown = ({ them }) => them.texts().flatMap((text) => text.match(TAG) ?? []);
  await until(() => people.every((each) => new Set(tagsShown(each)).size === EACH), 60_000);
  await holds("select where not exists (select from surface_outbox)");

  for (const each of people) {
    const [conversation, ...others] = await each.user.conversations();
    const { messages } = await conversation.read();
    expect([messages.filter(({ role }) => role === "user").map(textOf), others]).toEqual([each.tags, []]);
    const answered = messages.flatMap((message) =>
      message.role === "user" ? [] : (textOf(message).match(TAG) ?? []),
    );
    expect(answered).toEqual(each.tags);
    expect([...new Set(tagsShown(each))]).toEqual(each.tags);
    expect(await verifyChain(server, each.user.token)).toMatchObject({ valid: true });
  }

  const repeats = ({ them }) =>
    them.texts().length - new Set(them.texts().map((text) => text.match(TAG)?.[0])).size;
  expect(
    people.some(({ app, them }) => app.shown(them.person.direct).some(({ id }) => id === unconfirmed.id)),
  ).toBe(true);
  // Discord drops a send whose nonce it knows. Elsewhere a kill can catch one send in each chat.
  for (const each of people) expect(repeats(each)).toBeLessThanOrEqual(each.app === apps.discord ? 0 : 3);
}, 180_000);
