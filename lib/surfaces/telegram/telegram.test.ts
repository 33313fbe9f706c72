import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { toMessages } from "@/engine/surfaces/format/to-messages";
import { startTelegram } from "@/tests/stand-ins/chat-apps/telegram";
import { Refused } from "@/tests/stand-ins/chat-apps/telegram/server";
import { until } from "@/tests/support/chat";
import { telegram } from ".";

let app, bot, self, ada, place, ears, stop;

const open = (setup = {}) =>
  telegram.open({
    mode: "connect",
    values: app.values,
    apiRoot: app.rootEnv.TELEGRAM_API_ROOT,
    secret: "s3cret",
    ...setup,
  });
const words = (text: string) => toMessages(text, "telegram")[0];
const called = (name: string) => app.calls.filter(({ method }) => method === name);
const listen = (listener = bot) => listener.listen(self, ears, stop.signal);

beforeEach(async () => {
  app = await startTelegram();
  bot = await open();
  self = await bot.identify();
  ada = app.person("Ada");
  place = { chat: ada.id };
  stop = new AbortController();
  ears = {
    heard: [],
    notes: [],
    states: [],
    hear: async (heard) => void ears.heard.push(heard),
    note: (kind) => ears.notes.push(kind),
    connected: async () => void ears.states.push("connected"),
    interrupted: (why) => ears.states.push(why),
  };
});
afterEach(async () => {
  stop.abort();
  await app.close();
});

describe("polling", () => {
  test("confirms a message only once it is stored", async () => {
    const { hear } = ears;
    const delivery = app.say(ada, "Hello");
    ears.hear = () => Promise.reject(new Error("The database is down"));
    await expect(listen()).rejects.toThrow("database");
    ears.hear = hear;
    listen();
    await delivery.acknowledged;
    await app.redeliver(delivery).acknowledged;
    expect(ears.heard).toMatchObject([{ text: "Hello", direct: true }, { key: ears.heard[0].key }]);
    expect(called("setMyCommands")[0].parameters.commands).toContainEqual(
      expect.objectContaining({ command: "stop" }),
    );
    expect(app.violations).toEqual([]);
  });

  test("goes on past an edit, an unknown update, a malformed one and a lost connection", async () => {
    listen();
    app.edit(app.say(ada, "One"), "Won");
    app.sendUnknown();
    await app.push({ message: { chat: null } }).acknowledged;
    app.dropConnections();
    await app.say(ada, "Two").acknowledged;
    expect(ears.heard.map(({ text }) => text)).toEqual(["One", "Two"]);
    expect(ears.notes).toEqual(["edited", "unknown_update", "unreadable"]);
    expect(ears.states).toEqual(["connected", "Telegram closed the connection early.", "connected"]);
  });

  test("takes over from a webhook, and names another poller", async () => {
    app.methods.setWebhook({ url: "https://old.example/hook" });
    listen();
    await until(app.connections);
    await fetch(`${app.rootEnv.TELEGRAM_API_ROOT}/bot${app.values.token}/getUpdates`);
    await until(() => ears.states[1]);
    expect(ears.states[1]).toMatch(/^Another program is fetching/);
  });

  test("ends when the token is revoked", async () => {
    const listening = listen();
    await until(app.connections);
    app.revoke();
    await expect(listening).rejects.toMatchObject({
      kind: "unusable",
      message: expect.stringContaining("revoked"),
    });
  });

  test("works with a server that has three methods and never waits, without a busy loop", async () => {
    const polls = [];
    const pending = [
      { update_id: 1, message: { message_id: 1, chat: { id: 5 }, from: { id: 5 }, text: "Hi" } },
    ];
    for (const name of Object.keys(app.methods)) if (name !== "sendMessage") delete app.methods[name];
    app.methods.getUpdates = () => polls.push(Date.now()) && pending.splice(0);
    listen();
    await until(() => polls.length >= 3);
    expect(polls[2] - polls[1]).toBeGreaterThan(150);
    expect(ears.heard).toMatchObject([{ text: "Hi", direct: true, place: { chat: "5" } }]);
    await bot.showTyping(place, true);
    const id = await bot.send(place, words("Hello"));
    await expect(bot.edit(place, id, words("Hello again"))).rejects.toMatchObject({ kind: "gone" });
  });
});

describe("a webhook", () => {
  const webhook = () => open({ mode: "webhook", webhookUrl: "https://a0p.example/hook" });

  test("refuses a wrong secret, and has Telegram send again what was not stored", async () => {
    const hooked = await webhook();
    const answer = ({ headers, body }) =>
      hooked.answerWebhook(self, { headers: new Headers(headers), body: Buffer.from(body) }, ears);
    app.useWebhook(answer);
    listen(hooked);
    const { hear } = ears;
    ears.hear = () => {
      ears.hear = hear;
      return Promise.reject(new Error("The database is down"));
    };
    await app.say(ada, "Hello").acknowledged;
    expect((await app.forge(ada, "Forged")).status).toBe(401);
    expect((await answer({ headers: {}, body: "{}" })).status).toBe(401);
    expect(
      (await answer({ headers: { "x-telegram-bot-api-secret-token": "s3cret" }, body: "{" })).status,
    ).toBe(200);
    expect(ears.heard).toMatchObject([{ text: "Hello" }]);
    expect(ears.notes).toEqual(["bad_signature", "bad_signature", "unreadable"]);
  });

  test("says when Telegram's calls do not arrive", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const info = {
      url: "https://a0p.example/hook",
      pending_update_count: 2,
      last_error_message: "Connection timed out",
    };
    app.methods.getWebhookInfo = () => info;
    listen(await webhook());
    await until(() => ears.states[0]);
    vi.advanceTimersByTime(60_000);
    expect(await until(() => ears.states[1])).toBe("Telegram cannot reach a0p: Connection timed out");
    info.pending_update_count = 0;
    vi.advanceTimersByTime(60_000);
    expect(await until(() => ears.states[2])).toBe("connected");
  });

  test("that Telegram will not call is the owner's to mend", async () => {
    app.methods.setWebhook = () => {
      throw new Refused(400, "Bad Request: bad webhook: Failed to resolve host");
    };
    await expect(listen(await webhook())).rejects.toMatchObject({
      kind: "unusable",
      message: "Telegram refused: bad webhook: Failed to resolve host.",
    });
  });
});

describe("speaking", () => {
  test("sends, edits and removes, and neither pings nor unfurls", async () => {
    listen();
    const buttons = [{ label: "Allow", data: "yes" }];
    const id = await bot.send(place, { ...words("**Ask** @grace at https://example.com/@grace"), buttons });
    const [shown] = app.shown(ada.direct);
    expect(shown).toMatchObject({
      text: "Ask @grace at https://example.com/@grace",
      pinged: false,
      unfurled: false,
    });

    const told = app.press(ada, shown, "Allow");
    const press = await until(() => ears.heard[0]);
    expect(press).toMatchObject({ type: "press", data: "yes", from: { id: ada.id } });
    await bot.answerPress(press.place, "Allowed. ".repeat(40));
    expect(await told).toHaveLength(200);

    await bot.edit(place, id, words("Done"));
    await bot.edit(place, id, words("Done"));
    expect(app.shown(ada.direct)).toMatchObject([{ text: "Done", buttons: [], edits: 1 }]);
    await bot.remove(place, id);
    await bot.remove(place, id);
    await expect(bot.edit(place, id, words("Late"))).rejects.toMatchObject({ kind: "gone" });
    expect(app.violations).toEqual([]);
  });

  test("falls back on plain text when the markup is refused", async () => {
    await bot.send(place, { ...words("1 < 2, @grace"), text: "<b>1 < 2" });
    expect(app.shown(ada.direct)).toMatchObject([{ text: "1 < 2, @grace", pinged: false }]);
  });

  test("answers in the topic, as a reply, and knows the room", async () => {
    listen();
    const topic = app.topic(app.group("Family"), "Holidays");
    await app.say(ada, "Where to?", { chat: topic, mention: true }).acknowledged;
    const [heard] = ears.heard;
    await bot.showTyping(heard.place, true);
    await bot.send(heard.place, words("Rome"));
    expect(app.typed(topic)).toBe(1);
    expect(app.shown(topic)).toMatchObject([{ text: "Rome", replyTo: Number(heard.id) }]);
    expect(await bot.describeRoom(heard)).toMatchObject({
      channel: { name: "Family" },
      thread: { name: "Holidays" },
    });
    const unseen = app.group("Work");
    expect((await bot.describeRoom({ place: { chat: unseen.id } })).channel.name).toBe("Work");
  });

  test.each([
    ["limit", { kind: "wait", waitMs: 1000 }],
    ["down", { kind: "passing" }],
    ["lost", { kind: "passing" }],
    ["blocked", { kind: "refused", message: "Telegram refused: bot was blocked by the user." }],
  ])("names the fault %s, after one call", async (how, fault) => {
    app.fail(how);
    await expect(bot.send(place, words("Hello"))).rejects.toMatchObject(fault);
    expect(called("sendMessage")).toHaveLength(1);
  });

  test("its burst is within Telegram's, which has an end", async () => {
    const send = () => bot.send(place, words("Hello"));
    for (let sent = 0; sent < telegram.pace(place).burst; sent++) await send();
    await expect(Promise.all(Array.from({ length: 10 }, send))).rejects.toMatchObject({ kind: "wait" });
  });

  test("no error holds the token", async () => {
    const { token } = app.values;
    app.methods.getMe = () => {
      throw new Refused(400, `No route for /bot${token}/getMe`);
    };
    app.methods.getChat = (_, response) => response.end("<html>Bad gateway</html>") && new Promise(() => {});
    for (const call of [bot.identify, () => bot.describeRoom({ place: { chat: "-1" } })]) {
      const error = await call().catch((caught) => caught);
      expect(error.name).toBe("SurfaceFault");
      expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain(token);
    }
  });
});

describe("files", () => {
  test("a picture goes as a photo if Telegram takes it, and else as a document", async () => {
    const png = Buffer.from("\x89PNG and so on", "latin1");
    await bot.sendFile(place, { name: "chart.png", mediaType: "image/png", bytes: png });
    await bot.sendFile(place, { name: "odd.png", mediaType: "image/png", bytes: Buffer.from("no") });
    await bot.sendFile(place, {
      name: 'né "a";\nb.txt',
      mediaType: "text/plain",
      bytes: Buffer.from("text"),
    });
    expect(app.shown(ada.direct)).toMatchObject([
      { method: "sendPhoto", file: { bytes: png } },
      { method: "sendDocument", file: { name: "odd.png" } },
      { method: "sendDocument", file: { name: "né _a___b.txt" } },
    ]);
  });

  test("are fetched from the same server, up to 20 MB", async () => {
    listen();
    const file = { name: "a.jpg", mediaType: "image/jpeg", bytes: Buffer.from("pixels") };
    app.say(ada, "Look", { file });
    await app.say(ada, "", { file: { ...file, size: telegram.fileBytes.down + 1 } }).acknowledged;
    const [small, large] = ears.heard.map(({ files }) => files[0]);
    const chunks = [];
    for await (const chunk of await bot.download(small)) chunks.push(chunk);
    expect(Buffer.concat(chunks)).toEqual(file.bytes);
    await expect(bot.download(large)).rejects.toMatchObject({ kind: "too_large" });
  });
});
