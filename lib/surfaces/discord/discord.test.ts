import { buffer } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { COMMANDS } from "@/engine/surfaces/surface";
import { startDiscord } from "@/tests/stand-ins/chat-apps/discord";
import { signedCall } from "@/tests/stand-ins/chat-apps/discord/interactions";
import { EPHEMERAL, LOADING } from "@/tests/stand-ins/chat-apps/discord/rules";
import { SERVER, userOf } from "@/tests/stand-ins/chat-apps/discord/world";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { BUTTONS, botRigs, plain, until } from "@/tests/support/bot-rig";
import { discord } from ".";

const open = botRigs(discord, startDiscord);
const messagesIn = (app, chat) => app.world.channels.get(chat.id).messages;
const texts = (messages) => messages.map(({ text }) => text);
const FILE = { name: "résumé 1.ogg", mediaType: "audio/ogg", bytes: Buffer.from([0, 255, 13, 10]) };

describe.each(["connect", "webhook"])("in the mode %s", (mode) => {
  test("hears /ask as an ordinary message, and shows its question without a ping", async () => {
    const { app, ada, bot, hears, notes } = await open(mode);
    expect(app.world.commands.map(({ name }) => name)).toEqual(["ask", ...Object.keys(COMMANDS)]);
    const chat = app.thread(app.group("general"));
    const delivery = app.say(ada, `/ask @everyone ${"😀".repeat(1500)}`, { chat, file: FILE });
    const message = await hears(delivery);
    expect(message).toMatchObject({ direct: false, inThread: true, from: { id: ada.id, name: "Ada" } });
    expect([message.text.length, message.place]).toEqual([3010, { chat: chat.id }]);
    expect(await buffer(await bot.download(message.files[0]))).toEqual(FILE.bytes);
    expect(await hears(app.redeliver(delivery))).toEqual(message);
    const next = await hears(app.say(ada, "/ask and?", { chat }));
    expect(await bot.readThread(next, 20)).toEqual([
      { id: message.id, own: false, name: "Ada", text: expect.stringMatching(/^>>> @everyone (😀)+$/) },
    ]);

    notes.length = 0;
    expect(await hears(app.sendUnknown())).toBeUndefined();
    expect(notes).toEqual(["unknown_update"]);
  });

  test("answers a command and a press to their sender alone", async () => {
    const { app, ada, bot, hears, heard, line } = await open(mode);
    const chat = app.group("general");
    const delivery = app.say(ada, "/ask /start AB12", { chat });
    const { text, place } = await hears(delivery);
    expect(text).toBe("/start AB12");
    for (const part of ["one", "two"]) await bot.send(place, plain(part), part);
    expect(texts(app.shown(chat))).toEqual(["one", "two"]);
    expect(messagesIn(app, chat).map(({ flags }) => flags & EPHEMERAL)).toEqual([EPHEMERAL, EPHEMERAL]);
    expect(delivery.interaction.original.flags & LOADING).toBe(0);
    expect(await hears(app.say(ada, "/model fast"))).toMatchObject({ text: "/model fast", direct: true });

    // The answer is on its way before Discord has had the first reply.
    line.hear = async (press) => {
      heard.push(press);
      void bot.answerPress(press.place, "Denied.");
      await new Promise((resolve) => setTimeout(resolve, 20));
    };
    await bot.send({ chat: ada.direct.id }, plain("May I?", BUTTONS), "n");
    expect(await app.press(ada, app.shown(ada.direct)[0], "Deny")).toBe("Denied.");
    expect(heard.at(-1)).toMatchObject({ type: "press", data: "no", from: { id: ada.id } });
  });

  test("notices a revoked token", async () => {
    const rig = await open(mode);
    await rig.stop();
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    await rig.listen();
    rig.app.revoke();
    if (mode === "webhook") vi.advanceTimersByTime(60_000);
    expect(await rig.ended).toMatchObject({ kind: "unusable", message: expect.stringMatching(/bot token/) });
    expect(vi.getTimerCount()).toBe(0);
    await expect(rig.bot.identify()).rejects.toMatchObject({ kind: "unusable" });
    rig.app.revoke(false);
    expect((await rig.bot.identify()).inviteUrl).toContain("permissions=274878008320");
  });
});

test("hears direct messages, mentions and replies to itself, and nothing else", async () => {
  const { app, ada, bot, hears, notes } = await open();
  const chat = app.group("general");
  const delivery = app.say(ada, "", { file: { ...FILE, voice: true } });
  expect(await hears(delivery)).toMatchObject({ direct: true, files: [{ name: FILE.name, voice: true }] });

  const asked = await hears(app.say(ada, "hi <:wave:12>", { chat, mention: true }));
  expect(asked).toMatchObject({ text: "hi :wave:", inThread: false, place: { replyTo: asked.id } });
  await bot.send(asked.place, plain("Hello"), "n");
  const referenced_message = messagesIn(app, chat).at(-1);
  const reply = { chat, type: 19, referenced_message, mentions: [userOf(ada)] };
  expect(await hears(app.say(ada, `for <@${ada.id}>`, reply))).toMatchObject({
    text: "for @Ada",
    quoted: { name: "a0p", text: "Hello" },
  });
  const named = app.person("bo@x.test");
  expect((await hears(app.say(ada, `<@${named.id}>`, { mentions: [userOf(named)] }))).text).toBe(
    "@bo_x_test",
  );
  const forward = { message_snapshots: [{ message: { content: "Their words" } }] };
  expect((await hears(app.say(ada, "", forward))).quoted.text).toBe("Their words");

  expect(await hears(app.say(ada, "among ourselves", { chat }))).toBeUndefined();
  expect(
    await hears(app.say(app.person("Other", { bot: true }), "beep", { chat, mention: true })),
  ).toBeUndefined();
  expect(await hears(app.edit(delivery, "changed"))).toBeUndefined();
  expect(await hears(app.dispatch("MESSAGE_CREATE", () => ({ id: 5 })))).toBeUndefined();
  app.gateway.sendFrame("not JSON");
  await until(() => expect(notes).toEqual(["edited", "unreadable", "unreadable"]));
  expect(app.shown(chat)[0].pinged).toBe(false);
});

test("a file that is forwarded or replied to is somebody else's, and never a voice note", async () => {
  const { app, ada, hears } = await open();
  const chat = app.group("general");
  const { message } = app.say(app.person("Bo"), "", { chat, file: { ...FILE, voice: true } });
  const passedOn = { files: [{ name: FILE.name, voice: false }], quoted: { text: `(file: ${FILE.name})` } };
  expect(await hears(app.say(ada, "", { message_snapshots: [{ message }] }))).toMatchObject(passedOn);
  const reply = { chat, mention: true, type: 19, referenced_message: message };
  expect(await hears(app.say(ada, "what is this?", reply))).toMatchObject(passedOn);
});

test("a mention of the role that Discord made for the bot counts, and one of another role does not", async () => {
  const { app, ada, hears } = await open();
  const chat = app.group("general");
  const call = ({ id }) => hears(app.say(ada, `<@&${id}> hello`, { chat, mention_roles: [id] }));
  const [own, other] = SERVER.roles;
  expect([(await call(own))?.text, await call(other)]).toEqual(["hello", undefined]);
});

test("works without the Message Content Intent, and says what it cannot read", async () => {
  const { app, ada, bot, hears } = await open("connect", ({ world }) =>
    Object.assign(world, { readsAll: false }),
  );
  const chat = app.thread(app.group("general"));
  app.say(ada, "hidden", { chat });
  const message = await hears(app.say(ada, "hello", { chat, mention: true }));
  expect(message.text).toBe("hello");
  expect(texts(await bot.readThread(message, 20))).toEqual([expect.stringMatching(/does not show/)]);
});

test("names the cause when the intent is taken away", async () => {
  const rig = await open();
  rig.app.world.readsAll = false;
  rig.app.gateway.endSessions();
  expect(await rig.ended).toMatchObject({
    kind: "unusable",
    message: expect.stringMatching(/Intent \(4014\)/),
  });
});

test("describes rooms, and reads a thread's last messages and what was missed", async () => {
  const { app, ada, bot, self, hears } = await open();
  const group = app.group("general");
  const chat = app.thread(group);
  for (let count = 1; count <= 30; count++) app.say(ada, `line ${count}`, { chat });
  const id = await bot.send({ chat: chat.id }, plain("mine"), "n");
  const message = await hears(app.say(ada, "sum up", { chat, mention: true }));
  const thread = await bot.readThread(message, 20);
  expect([thread.length, thread[0].text, thread[19]]).toEqual([
    20,
    "line 12",
    { id, name: "a0p", text: "mine", own: true },
  ]);
  expect(await bot.describeRoom(message)).toMatchObject({
    category: { name: "Projects" },
    channel: { id: group.id, name: "general" },
    thread: { id: chat.id },
  });
  const loose = app.world.newChannel("text", { name: "loose" });
  expect(await bot.describeRoom({ place: { chat: loose.id } })).toEqual({
    surface: "discord",
    category: { id: loose.guild_id, name: "Home" },
    channel: { id: loose.id, name: "loose" },
  });

  const first = await hears(app.say(ada, "first"));
  const missed = Array.from({ length: 120 }, (_, index) => `missed ${index}`);
  for (const text of missed) app.say(ada, text);
  await bot.send({ chat: await bot.directChat(ada.id) }, plain("mine"), "m");
  expect(texts(await bot.readMissed(self, ada.direct.id, first.id))).toEqual(missed);
});

test("resumes after a drop, a failure to store and a change of process, with one identify", async () => {
  const rig = await open();
  const { app, ada, hears, heard, line, states } = rig;
  await app.gateway.caughtUp();
  const keep = vi.spyOn(line, "keep");
  for (let count = 0; count < 50; count++) app.dispatch("TYPING_START", () => ({}));
  await app.gateway.caughtUp();
  expect(keep).not.toHaveBeenCalled();

  app.dropConnections();
  await hears(app.say(ada, "one"));
  vi.spyOn(line, "hear").mockRejectedValueOnce(new Error("The database is down"));
  for (const text of ["two", "three"]) app.say(ada, text);
  await until(() => expect(heard).toHaveLength(3));
  await rig.stop();
  await until(() => expect(app.connections()).toBe(0));
  app.say(ada, "four");
  await rig.listen();
  await app.gateway.caughtUp();
  expect(texts(heard)).toEqual(["one", "two", "three", "four"]);
  expect([app.world.identifies, states.at(-1)]).toEqual([1, "resumed"]);
});

test("leaves a line that has gone silent", async () => {
  const { app, states } = await open("connect", ({ gateway }) => Object.assign(gateway, { heartbeatMs: 40 }));
  app.gateway.mute = true;
  await until(() => expect(states).toContain("Discord stopped answering."));
});

test("begins a new session when the old one is gone, but not with the last of the day's", async () => {
  const { app, states } = await open();
  app.gateway.endSessions();
  await until(() => expect(states.filter((state) => state === "connected")).toHaveLength(2));
  app.world.identifies = 900;
  app.gateway.sendFrame(JSON.stringify({ op: 9, d: false }));
  await until(() => expect(states.at(-1)).toMatch(/nearly used up/));
  expect(app.world.identifies).toBe(900);
});

test("a lapsed ticket gives way to an ordinary message only in a direct chat", async () => {
  const { app, ada, bot, hears } = await open();
  const chat = app.group("general");
  const places = [
    (await hears(app.say(ada, "/budget"))).place,
    (await hears(app.say(ada, "/budget", { chat }))).place,
  ];
  for (const interaction of app.world.interactions.values()) interaction.lapsed = true;
  await bot.send(places[0], plain("$3"), "n");
  await expect(bot.send(places[1], plain("$3"), "m")).rejects.toMatchObject({ kind: "refused" });
  expect([texts(app.shown(ada.direct)), app.shown(chat)]).toEqual([["$3"], []]);
});

test("neither a post nor an edit pings or unfurls, and an edit takes buttons away", async () => {
  const { app, ada, bot } = await open();
  const place = { chat: ada.direct.id, replyTo: "1" };
  const loud = "@everyone https://example.com/secret";
  const id = await bot.send(place, plain(loud, BUTTONS), "n");
  await bot.edit(place, id, plain(`<@${ada.id}> ${loud}`));
  expect(app.shown(ada.direct)).toMatchObject([{ buttons: [], edits: 1, pinged: false, unfurled: false }]);
  for (const on of [true, false]) await bot.showTyping(place, on);
  expect(app.typed(ada.direct)).toBe(1);
  for (const _ of [1, 2]) await bot.remove(place, id);
  await expect(bot.edit(place, id, plain("again"))).rejects.toMatchObject({ kind: "gone" });
});

test("a send whose reply was lost is not doubled, and shows the text of its second try", async () => {
  const { app, ada, bot } = await open();
  const send = (text, nonce) => bot.send({ chat: ada.direct.id }, plain(text), nonce);
  for (const [how, kind] of Object.entries({ lost: "passing", down: "passing", blocked: "refused" })) {
    app.fail(how);
    await expect(send("Hel", how)).rejects.toMatchObject({ kind });
  }
  await send("Hello", "lost");
  expect(texts(app.shown(ada.direct))).toEqual(["Hello"]);
  app.fail("limit");
  await expect(send("Hi", "n")).rejects.toMatchObject({ kind: "wait", waitMs: expect.closeTo(1000, -3) });
});

test("waits rather than call a channel whose limit is used up", async () => {
  const { ada, bot } = await open();
  const send = (nonce) => bot.send({ chat: ada.direct.id }, plain("hi"), nonce);
  for (const nonce of "abcde") await send(nonce);
  await expect(send("f")).rejects.toMatchObject({ kind: "wait" });
});

test("sends files within the limit, and fetches none from elsewhere", async () => {
  const { app, ada, bot } = await open();
  const place = { chat: ada.direct.id };
  for (const _ of [1, 2]) await bot.sendFile(place, FILE, "n");
  expect(app.shown(ada.direct)).toMatchObject([{ file: { name: FILE.name, bytes: FILE.bytes } }]);
  const bytes = Buffer.alloc(discord.fileBytes.up + 1);
  await expect(bot.sendFile(place, { ...FILE, bytes }, "m")).rejects.toMatchObject({ kind: "too_large" });

  const elsewhere = await startWebSite((_, response) => response.end());
  await expect(bot.download({ ref: elsewhere.url, name: "a" })).rejects.toMatchObject({ kind: "refused" });
  await elsewhere.close();
  expect(elsewhere.connections()).toBe(0);
});

test("sets its webhook, which refuses a wrong, stale or missing signature, and clears it for the gateway", async () => {
  const { app, ada, post, heard, setup } = await open("webhook");
  expect(app.world.endpoint).toBe(setup.webhookUrl);
  const refused = [
    await app.forge(ada, "hello"),
    await post(signedCall(app.world.privateKey, { type: 1 }, Date.now() - 310_000)),
    await post({ headers: { "x-signature-ed25519": "zz" }, body: "{}" }),
  ];
  expect([refused.map(({ status }) => status), heard]).toEqual([[401, 401, 401], []]);

  const other = await open("connect", ({ world }) => Object.assign(world, { endpoint: setup.webhookUrl }));
  expect(other.app.world.endpoint).toBeNull();
});
