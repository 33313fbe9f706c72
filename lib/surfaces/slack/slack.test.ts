import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { slackManifest } from "@/engine/surfaces/slack-manifest";
import { COMMANDS } from "@/engine/surfaces/surface";
import { startSlack } from "@/tests/stand-ins/chat-apps/slack";
import { signedCall } from "@/tests/stand-ins/chat-apps/slack/deliveries";
import { eventOf, typedText } from "@/tests/stand-ins/chat-apps/slack/payloads";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { BUTTONS, botRigs, plain, until } from "@/tests/support/bot-rig";
import { slack } from ".";
import { slackApi } from "./api";
import { readMrkdwn } from "./read-mrkdwn";

const open = botRigs(slack, startSlack);

describe.each(["connect", "webhook"])("in the mode %s", (mode) => {
  test("hears a direct message under one key, and nothing of bots, edits or the unknown", async () => {
    const { app, ada, hears, notes } = await open(mode);
    const delivery = app.say(ada, "a < b & https://example.com/?a=1&b=2");
    const message = await hears(delivery);
    expect(message).toMatchObject({ direct: true, from: { id: ada.id, name: "Ada" } });
    expect(message.text).toBe("a < b & https://example.com/?a=1&b=2");
    expect(message.place).toEqual({ chat: ada.direct.id, replyTo: message.id });
    expect(await hears(app.redeliver(delivery))).toEqual(message);

    expect(await hears(app.say(app.person("Other", { bot: true }), "beep"))).toBeUndefined();
    expect(await hears(app.edit(delivery, "b > a"))).toBeUndefined();
    expect(await hears(app.sendUnknown())).toBeUndefined();
    expect(await hears(app.deliver("events_api", eventOf({ type: "message", ts: 5 })))).toBeUndefined();
    expect(notes).toEqual(["edited", "unknown_update", "unreadable"]);
  });

  test("answers a command and a press to their sender alone", async () => {
    const { app, ada, bot, hears, heard } = await open(mode);
    const chat = app.group("general");
    expect(await hears(app.say(ada, "/start AB12"))).toMatchObject({ text: "/start AB12", direct: true });
    expect((await hears(app.say(ada, "/a0p model fast"))).text).toBe("/model fast");
    const help = await hears(app.say(ada, "/help", { chat }));
    expect(help).toMatchObject({ text: "/help", direct: false });
    await bot.send(help.place, plain("Only for you"), "n");
    expect(app.workspace.channels.get(chat.id).messages).toMatchObject([{ ephemeral: ada.id }]);

    await bot.send({ chat: ada.direct.id }, plain("May I?", BUTTONS), "n");
    const told = app.press(ada, app.shown(ada.direct)[0], "Deny");
    await until(() =>
      expect(heard.at(-1)).toMatchObject({ type: "press", data: "no", from: { id: ada.id } }),
    );
    await bot.answerPress(heard.at(-1).place, "Denied <you> & all");
    expect(await told).toBe("Denied <you> & all");
  });

  test("acknowledges only what has been stored", async () => {
    const { app, ada, line, heard } = await open(mode);
    vi.spyOn(line, "hear").mockRejectedValueOnce(new Error("The database is down"));
    await Promise.all(["one", "two"].map((text) => app.say(ada, text).acknowledged));
    expect(heard.map(({ text }) => text)).toEqual(["one", "two"]);
  });

  test("notices a revoked token while nothing happens", async () => {
    const rig = await open(mode);
    await rig.stop();
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    await rig.listen();
    rig.app.workspace.revoked = true;
    vi.advanceTimersByTime(60_000);
    expect(await rig.ended).toMatchObject({ kind: "unusable", message: expect.stringMatching(/bot token/) });
    expect(vi.getTimerCount()).toBe(0);
  });
});

test("in a channel it hears mentions and replies to itself, and answers in the thread", async () => {
  const { app, ada, bot, hears } = await open();
  const chat = app.group("general");
  expect(await hears(app.say(ada, "among ourselves", { chat }))).toBeUndefined();
  const delivery = app.say(ada, "hello", { chat, mention: true });
  const message = await hears(delivery);
  expect(message).toMatchObject({
    text: "hello",
    direct: false,
    inThread: false,
    place: { thread: message.id },
  });
  const twin = eventOf({ ...delivery.payload.event, type: "app_mention" });
  expect((await hears(app.deliver("events_api", twin))).key).toBe(message.key);
  expect(await bot.describeRoom(message)).toMatchObject({
    category: { name: "Home" },
    channel: { id: chat.id, name: "general" },
    thread: { id: message.id, name: expect.stringMatching(/^Thread of 20/) },
  });

  const own = { id: await bot.send({ chat: chat.id }, plain("News"), "n"), channel: chat.id };
  expect(await hears(app.say(ada, "Thanks", { chat: own }))).toMatchObject({ inThread: true });
  const stop = await hears(app.say(ada, "/stop", { chat: own }));
  expect(stop.text).toBe("/stop");
  await bot.send(stop.place, plain("Stopped"), "n");
  expect(app.workspace.channels.get(chat.id).messages.at(-1)).toMatchObject({
    ephemeral: ada.id,
    thread_ts: own.id,
  });
});

test("a command typed in a chat between two people is not direct", async () => {
  const { app, ada, bot, hears } = await open();
  const command = await hears(app.say(ada, "/budget", { chat: app.person("Bo").direct }));
  expect(command.direct).toBe(false);
  expect((await bot.describeRoom(command)).channel.id).toBe(command.place.chat);
});

test("a lapsed ticket gives way to an ordinary message only in a direct chat", async () => {
  const { app, ada, bot, hears } = await open();
  const chat = app.group("general");
  const direct = await hears(app.say(ada, "/budget"));
  const inGroup = await hears(app.say(ada, "/budget", { chat }));
  app.workspace.tickets.clear();
  await bot.send(direct.place, plain("$3"), "n");
  await expect(bot.send(inGroup.place, plain("$3"), "n")).rejects.toMatchObject({ kind: "refused" });
  expect([app.shown(ada.direct).length, app.shown(chat).length]).toEqual([1, 0]);
});

test("reads a thread's last messages, what was missed, and what is shared", async () => {
  const { app, ada, bot, self, hears } = await open();
  const chat = app.thread(app.group("general"));
  const bo = app.person("Bo");
  for (let count = 1; count <= 40; count++) app.say(bo, `line ${count}`, { chat });
  const id = await bot.send({ chat: chat.channel, thread: chat.id }, plain("mine"), "n");
  const thread = await bot.readThread(await hears(app.say(ada, "sum up", { chat, mention: true })), 20);
  expect(thread).toHaveLength(20);
  expect(thread[0]).toMatchObject({ name: "Bo", text: "line 22", own: false });
  expect(thread[19]).toEqual({ id, name: "a0p", text: "mine", own: true });

  const attachments = [{ is_share: true, author_name: "Bo", text: `ask <@${ada.id}>` }];
  const first = await hears(app.say(ada, "look", { attachments }));
  expect(first.quoted).toEqual({ name: "Bo", text: "ask @Ada" });
  const texts = Array.from({ length: 20 }, (_, index) => `missed ${index}`);
  for (const text of texts) app.say(ada, text);
  await bot.send(first.place, plain("mine"), "n");
  expect((await bot.readMissed(self, ada.direct.id, first.id)).map(({ text }) => text)).toEqual(texts);
});

test("neither a post nor an edit pings or unfurls, and an edit takes buttons away", async () => {
  const { app, ada, bot } = await open();
  const place = { chat: ada.direct.id };
  const loud = "@channel <https://example.com/secret|see>";
  const id = await bot.send(place, plain(loud, BUTTONS), "n");
  expect(app.shown(ada.direct)[0].buttons).toEqual(["Allow", "Deny"]);
  await bot.edit(place, id, plain(`<!here> <@${ada.id}|Ada> ${loud}`));
  expect(app.shown(ada.direct)).toMatchObject([{ buttons: [], edits: 1, pinged: false, unfurled: false }]);
  await bot.remove(place, id);
  await bot.remove(place, id);
  await expect(bot.edit(place, id, plain("again"))).rejects.toMatchObject({ kind: "gone" });
});

test("an edit holds a whole message in any script, though its text may have only 4,000 bytes", async () => {
  const { app, ada, bot } = await open();
  const place = { chat: ada.direct.id };
  const long = "語".repeat(3000);
  await bot.edit(place, await bot.send(place, plain("語"), "n"), plain(long));
  expect(app.shown(ada.direct)).toMatchObject([{ text: long }]);
});

test("a mention does not make an address, which somebody has taken as their name, the sender's words", async () => {
  expect(await readMrkdwn("ask <@U1> or <@U2|https://x.test/a>", async () => "José bo@x.test")).toBe(
    "ask @José bo_x_test or @https_x_test_a",
  );
});

test("somebody else's audio clip is a file, and not its sender's words", async () => {
  const { app, ada, hears } = await open();
  const files = [{ id: "F1", name: "clip.m4a", subtype: "slack_audio", user: app.person("Bo").id }];
  expect(await hears(app.say(ada, "", { files }))).toMatchObject({
    files: [{ voice: false }],
    quoted: { name: "Bo", text: "(file: clip.m4a)" },
  });
});

test("shows that it is at work with one reaction, which it takes back", async () => {
  const { app, ada, bot, hears } = await open();
  const { place } = await hears(app.say(ada, "hello"));
  for (const on of [true, true, false, false]) await bot.showTyping(place, on);
  expect(app.workspace.reactions).toMatchObject([{ ts: place.replyTo, on: false }]);
});

test("carries files both ways, and calls no address but Slack's", async () => {
  const { app, ada, bot, hears } = await open();
  const file = {
    name: "clip.m4a",
    mediaType: "audio/mp4",
    bytes: Buffer.from([0, 255, 13, 10]),
    voice: true,
  };
  const { files, place } = await hears(app.say(ada, "", { file }));
  expect(files).toMatchObject([{ name: "clip.m4a", size: 4, voice: true }]);
  expect(await buffer(await bot.download(files[0]))).toEqual(file.bytes);
  await bot.sendFile(place, file, "n");
  expect(app.shown(ada.direct)).toMatchObject([{ file: { name: "clip.m4a", bytes: file.bytes } }]);

  const elsewhere = await startWebSite((_, response) => response.end());
  app.workspace.files.get(files[0].ref).url_private_download = elsewhere.url;
  await expect(bot.download(files[0])).rejects.toMatchObject({ kind: "refused" });
  await expect(bot.answerPress({ chat: "C1", ticket: elsewhere.url }, "hi")).rejects.toMatchObject({
    kind: "refused",
  });
  await elsewhere.close();
  expect(elsewhere.connections()).toBe(0);
});

test.each([
  ["limit", { kind: "wait", waitMs: 1000 }, 0],
  ["down", { kind: "passing" }, 0],
  ["blocked", { kind: "refused" }, 0],
  ["lost", { kind: "passing" }, 1],
])("a post that fails as %s is tried once", async (how, fault, posted) => {
  const { app, ada, bot } = await open();
  app.fail(how);
  await expect(bot.send({ chat: ada.direct.id }, plain("hi"), "n")).rejects.toMatchObject(fault);
  expect(app.shown(ada.direct)).toHaveLength(posted);
});

test("connects again when the line drops or Slack asks, and ends when Socket Mode is off", async () => {
  const rig = await open();
  const { app, ada, hears, notes, states } = rig;
  app.sendFrame("not JSON");
  await until(() => expect(notes).toEqual(["unreadable"]));
  app.dropConnections();
  expect((await hears(app.say(ada, "meanwhile"))).text).toBe("meanwhile");
  app.sendFrame(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
  await until(() => expect(states.filter((state) => state === "connected")).toHaveLength(3));
  expect(app.connections()).toBe(1);
  app.sendFrame(JSON.stringify({ type: "disconnect", reason: "link_disabled" }));
  expect(await rig.ended).toMatchObject({ kind: "unusable", message: expect.stringMatching(/Socket Mode/) });
});

test("a call that gets no answer ends in time, and at once when the bot is stopped", async () => {
  const { setup, self, line } = await open();
  const silent = await startWebSite(() => {});
  const there = { ...setup, apiRoot: silent.url };
  await expect(slackApi(there, { ms: 20 })((web) => web.auth.test())).rejects.toThrow(
    "did not answer in time",
  );
  const stop = new AbortController();
  const listening = (await slack.open(there)).listen(self, line, stop.signal);
  await until(() => expect(silent.requests.length).toBeGreaterThan(0));
  stop.abort();
  await expect(listening).resolves.toBeUndefined();
  await silent.close();
});

test("names the token that is wrong", async () => {
  const { setup, self, line } = await open();
  const bot = await slack.open({ ...setup, values: { ...setup.values, appToken: "xapp-wrong" } });
  await expect(bot.listen(self, line, new AbortController().signal)).rejects.toThrow(/app-level token/);
});

test("the webhook echoes a challenge, and refuses a wrong, stale or missing signature", async () => {
  const { app, ada, post, notes, heard } = await open("webhook");
  const call = { kind: "events_api", payload: { type: "url_verification", challenge: "abc" } };
  const { signingSecret } = app.values;
  expect(await (await post(signedCall(signingSecret, call))).json()).toEqual({ challenge: "abc" });
  const refused = [
    await app.forge(ada, "hello"),
    await post(signedCall(signingSecret, call, { at: Date.now() - 310_000 })),
    await post({ headers: {}, body: "{}" }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([401, 401, 401]);
  expect([notes, heard]).toEqual([Array(3).fill("bad_signature"), []]);
});

test("reads links, mentions and entities", async () => {
  const read = (text) => readMrkdwn(text, async () => "Ada");
  expect(await read("<@U1> <#C1|general> <!here> <https://a.example/?x=1&amp;y|this> &amp;lt;")).toBe(
    "@Ada #general @here [this](https://a.example/?x=1&y) &lt;",
  );
  expect(await read("`<http://main.py|main.py>` <mailto:a@b.example|a@b.example>")).toBe(
    "`main.py` a@b.example",
  );
  const pieces = fc.constantFrom("<", ">", "&", "&lt;", "<@U1>", "|", " ", "a", "*", "https://a.example/ ");
  const typed = fc.array(pieces).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(typed, async (text) => (await read(typedText(text))) === text),
    { seed: 9 },
  );
});

test("the manifest has an address only for a webhook, and every command but the reserved one", () => {
  const webhookUrl = "https://a0p.example/hook";
  expect(slackManifest({ mode: "connect", webhookUrl })).not.toContain(webhookUrl);
  const { features, settings } = JSON.parse(slackManifest({ mode: "webhook", webhookUrl }));
  expect(settings).toMatchObject({
    socket_mode_enabled: false,
    event_subscriptions: { request_url: webhookUrl },
    interactivity: { request_url: webhookUrl },
  });
  expect(features.slash_commands).toMatchObject(
    Object.keys(COMMANDS).map((name) => ({
      command: name === "help" ? "/a0p" : `/${name}`,
      url: webhookUrl,
    })),
  );
});
