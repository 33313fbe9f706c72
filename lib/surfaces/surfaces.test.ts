import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findBot } from "@/db/stores/surface-bots";
import { letterUpdate } from "@/db/stores/surface-outbox";
import { SURFACES } from "@/engine/surfaces/surface";
import { notify } from "@/lib/notifications/notify";
import { call, startModel } from "@/tests/stand-ins/model";
import { startProvider } from "@/tests/stand-ins/providers/start-provider";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { startApp } from "@/tests/support/app";
import { openChat, textOf, until, verifyChain } from "@/tests/support/chat";
import { callThatAsks, gate } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { patchSlot } from "@/tests/support/providers";
import {
  botOf,
  chatter,
  connected,
  envOf,
  newUser,
  setUpBot,
  startChatApps,
  statusOf,
} from "@/tests/support/surfaces";
import { CHAT_APPS } from "./apps";
import { catchUp } from "./bots/catch-up";
import { expireSurfaces } from "./expire";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

let app, apps, model;
/** The tests run side by side, so each tells the model what to do by a word of its own. */
const scripts = new Map();

function scripted(script) {
  const word = `task-${randomUUID().slice(0, 8)}`;
  scripts.set(word, script);
  return word;
}
const inRounds = (...replies) => scripted(({ round }) => replies[round]);
const requestsWith = (words) => model.requests.filter(({ said }) => said.includes(words));
const incident = (surface, kind) =>
  until(async () => (await botOf(app, surface)).setup.incidents.find((each) => each.kind === kind));
const tell = (user, draft) => app.runtime.database.change(user.id, (change) => notify(change, draft));
const sql = (text, ...values) => query(app.databaseUrl, text, values);
const allSent = (user) => until(async () => (await statusOf(app, user.token)).waiting === 0);

async function linked(surface) {
  const user = await newUser(app);
  await setSettings(app, { autoTitles: false }, user.token);
  return { user, them: await user.link(apps[surface]), chatApp: apps[surface] };
}

beforeAll(async () => {
  const script = (request) =>
    scripts.get(/task-\w+/.exec(request.said)?.[0])?.(request) ?? `Re: ${request.said}`;
  [apps, model] = await Promise.all([startChatApps(), startModel(script, { wordByWord: false })]);
  app = await startApp({ ...model.env, ...envOf(apps, "rootEnv") });
  await addSlot(app, "b", model, { model: "stand-in-large" });
  for (const surface of SURFACES) await setUpBot(app, surface, apps[surface]);
});

afterAll(async () => {
  expect(await verifyChain(app)).toMatchObject({ valid: true });
  await app.stop();
  await Promise.all([model.stop(), ...Object.values(apps).map((each) => each.close())]);
  expect(Object.values(apps).flatMap(({ violations }) => violations)).toEqual([]);
});

describe.concurrent.each(SURFACES)("on %s", (surface) => {
  test("a code links one account once, and a stranger or a bot reaches no model", async () => {
    const user = await newUser(app);
    const [stranger, late, robot] = ["Stranger", "Late", "Robot"].map((name) =>
      chatter(apps[surface], name, { bot: name === "Robot" }),
    );
    const word = scripted(() => "Leaked");
    stranger.say(word);
    stranger.say(`${word} again`);
    stranger.say("/start WRONGCODE");
    await stranger.sees("does not work");
    expect(stranger.texts()).toEqual([expect.stringContaining("private agent"), expect.any(String)]);

    const expired = await user.code();
    await query(
      app.databaseUrl,
      `update surface_link_codes set expires_at = now() where user_id = '${user.id}'`,
    );
    late.say(`/start ${expired}`);
    await late.sees("does not work");

    const code = await user.code();
    robot.say(word);
    stranger.say(`/start ${code.toLowerCase()}`);
    await stranger.ask("now I am known");
    late.say(`/start ${code}`);
    await until(() => late.texts().length === 2);
    expect(late.texts()[1]).toContain("does not work");
    expect((await statusOf(app, user.token)).links).toMatchObject([{ surface, name: "Stranger" }]);
    expect([requestsWith(word), robot.texts()]).toEqual([[], []]);
  });

  test("another user's code does not move a link, and an unlinked account is a stranger again", async () => {
    const { user, them } = await linked(surface);
    const other = await newUser(app);
    them.say(`/start ${await other.code()}`);
    await them.sees("linked to another");
    them.say("/unlink");
    await them.sees("Unlinked");
    them.say("still there?");
    await them.sees("private agent");
    for (const { token } of [user, other]) expect((await statusOf(app, token)).links).toEqual([]);
  });

  test("it types, shows the answer as it grows, and ends with one formatted message", async () => {
    const { user, them, chatApp } = await linked(surface);
    const { open, opened } = gate();
    them.say(scripted(() => ({ text: "**Bold** start ", hold: opened, rest: "and `a < b` at last." })));
    const { id } = await them.sees("Bold start");
    expect(chatApp.typed(them.person.direct)).toBeGreaterThan(0);
    open();
    expect(await them.sees("at last")).toMatchObject({ id, text: "Bold start and a < b at last.", edits: 1 });
    await allSent(user);
    expect(them.texts()).toHaveLength(2);
  });

  test("a long answer is split, loses nothing, and can neither ping nor unfurl", async () => {
    const { them, chatApp } = await linked(surface);
    const lines = Array.from({ length: 200 }, (_, at) => `if (a < ${at} && b) run();`);
    const pings = "@everyone @here <!channel> <@U1> <@&1> https://example.test/?secret";
    them.say(scripted(() => `${pings}\n\n\`\`\`js\n${lines.join("\n")}\n\`\`\`\n\nThe end.`));
    await them.sees("The end.");
    const shown = chatApp.shown(them.person.direct).slice(1);
    expect(shown.length).toBeGreaterThan(1);
    expect(shown.flatMap(({ text }) => text.split("\n")).filter((line) => line.startsWith("if"))).toEqual(
      lines,
    );
    expect(shown.filter(({ pinged, unfurled }) => pinged || unfurled)).toEqual([]);
  });

  test("pictures and files go both ways, and one that is too large is turned away by name", async () => {
    const { them } = await linked(surface);
    const word = inRounds(
      call("write_file", { path: "report.csv", content: "a,b\n1,2\n" }),
      { calls: ["report.csv", "uploads/dot.png"].map((path) => ({ name: "send_file", args: { path } })) },
      "Here they are.",
    );
    them.say(word, { file: { name: "dot.png", mediaType: "image/png", bytes: PNG } });
    expect((await them.sees("report.csv")).file.bytes.toString()).toBe("a,b\n1,2\n");
    expect(JSON.stringify(requestsWith(word)[0].body)).toContain("data:image/");

    const size = CHAT_APPS[surface].fileBytes.down + 1;
    them.say("too big", { file: { name: "huge.zip", mediaType: "application/zip", bytes: PNG, size } });
    await them.sees("huge.zip is too large");
    await incident(surface, "oversized_file");
    await them.ask("and on we go");
  });

  test("only the user who was asked can press Allow, and the answer goes on below the card", async () => {
    const { user, them, chatApp } = await linked(surface);
    const [{ them: other }, stranger] = [await linked(surface), chatter(chatApp, "Stranger")];
    them.say(inRounds({ text: "First this.", ...callThatAsks("ping") }, "It ran."));
    const card = await until(() =>
      chatApp.shown(them.person.direct).find(({ buttons }) => buttons.length > 0),
    );
    expect(card.buttons).toEqual(["Allow once", "Always allow", "Deny"]);
    expect(card.text).toMatch(/echo ping[\s\S]*ping\.example\.test/);

    for (const { person } of [other, stranger])
      expect(await chatApp.press(person, card, "Allow once")).toContain("Only the person");
    expect((await user.read("/api/approvals")).approvals).toHaveLength(1);
    expect(await chatApp.press(them.person, card, "Allow once")).toBe("Allowed.");
    await them.sees("It ran.");
    expect(await them.sees("✓ Allowed")).toMatchObject({ id: card.id, buttons: [] });
    expect(them.texts().slice(1)).toEqual(["First this.", expect.stringContaining("Approval"), "It ran."]);
    expect(await chatApp.press(them.person, card, "Deny")).toContain("already approved");
  });

  test("/model and /new change what answers, /stop ends it, and /budget tells the cost", async () => {
    const { user, them } = await linked(surface);
    them.say("/model b");
    const word = scripted(() => ({ text: "On and on ", breaks: "hang" }));
    them.say(word);
    await them.sees("On and on");
    expect(requestsWith(word)[0].body.model).toBe("stand-in-large");
    them.say("/new");
    them.say("/stop");
    await them.sees("Stopped.");
    await them.ask("afresh");
    const [, first] = await user.conversations();
    expect((await first.settled()).metadata.outcome).toBe("stopped");
    them.say("/budget");
    expect((await them.sees("You have used")).text).toMatch(/\$0\.\d*[1-9]\d* of \$25\.00/);
  });

  test("a replayed, edited or unknown update and a 429 double nothing, and the status names each", async () => {
    const { user, them, chatApp } = await linked(surface);
    chatApp.fail("limit", { chat: them.person.direct });
    const first = them.say("just once");
    await first.acknowledged;
    chatApp.redeliver(first);
    chatApp.edit(first, "just twice");
    chatApp.sendUnknown();
    await them.sees("Re: just once");
    await them.ask("and the next");
    expect(them.texts().slice(1)).toEqual(["Re: just once", "Re: and the next"]);
    const [conversation] = await user.conversations();
    expect((await conversation.read()).messages).toHaveLength(4);
    for (const kind of ["replayed", "edited", "unknown_update", "rate_limited"])
      await incident(surface, kind);
  });

  test("the outbox tries again after an outage, shows what it gave up on, and sends that when asked", async () => {
    const { user, them, chatApp } = await linked(surface);
    const chat = them.person.direct;
    chatApp.fail("down", { chat });
    await them.ask("through an outage");
    chatApp.fail("blocked", { chat });
    them.say("while blocked");
    const [failed] = await until(async () => {
      const { failed } = await statusOf(app, user.token);
      return failed.length > 0 && failed;
    });
    expect(failed).toMatchObject({ surface, kind: "answer", href: expect.stringMatching(/^\/c\//) });
    expect(JSON.stringify(await user.read("/api/notifications"))).toContain("did not reach");
    await user.api(`/api/surfaces/outbox/${failed.id}/retry`, { method: "POST" });
    await them.sees("Re: while blocked");
  });

  test("in a group it answers when addressed, without what is private, and reads a thread as outside text", async () => {
    const { user, them, chatApp } = await linked(surface);
    await setSettings(app, { instructions: "My PIN is 4711." }, user.token);
    const group = chatApp.group("team");
    const chat = chatApp.thread?.(group) ?? group;
    const other = chatter(chatApp, "Kim");
    const word = scripted(() => "Hello, all.");
    for (let at = 1; at <= 22; at++) other.say(`remark ${at}.`, { chat });
    them.say(`${word} among ourselves`, { chat });
    them.say(`${word} for the agent`, { chat, mention: true });
    await them.sees("Hello, all.", chat);

    const [request, ...more] = requestsWith(word);
    expect(more).toEqual([]);
    expect(JSON.stringify(request.body)).not.toContain("4711");
    if (!chatApp.thread) return;
    const quoted = /<outside>\n([\s\S]*)\n<\/outside>/.exec(request.said)[1].split("\n");
    expect([quoted.length, quoted[0]]).toEqual([20, "Kim: remark 4."]);
    other.say("one more remark", { chat });
    const next = scripted(() => "Read it.");
    them.say(next, { chat, mention: true });
    await them.sees("Read it.", chat);
    expect(requestsWith(next)[0].said).toContain("<outside>\nKim: one more remark\n</outside>");
  });
});

describe.concurrent("across the apps", () => {
  async function everywhere() {
    const { user, them: telegram } = await linked("telegram");
    return { user, telegram, discord: await user.link(apps.discord), slack: await user.link(apps.slack) };
  }

  test("a conversation starts on Telegram, goes on in Slack, and ends on the web with its whole history", async () => {
    const { user, telegram, slack, discord } = await everywhere();
    await telegram.ask("from Telegram");
    await slack.ask("from Slack");
    const [web, ...others] = await user.conversations();
    await web.say("from the web");
    const said = ["from Telegram", "from Slack", "from the web"].flatMap((text) => [text, `Re: ${text}`]);
    expect([(await web.read()).messages.map(textOf), others]).toEqual([said, []]);
    expect([telegram, slack, discord].map((them) => them.texts().slice(1))).toEqual([
      [said[1]],
      [said[3]],
      [],
    ]);
  });

  test("a direct message goes on with the web's conversation, but not with a private one, nor after four hours", async () => {
    const { user, them } = await linked("discord");
    const web = openChat(app, { token: user.token });
    await web.say("begun on the web");
    await openChat(app, { token: user.token }).say("in private", { private: true });
    const age = (time) =>
      query(
        app.databaseUrl,
        `update conversations set updated_at = now() - interval '${time}' where id = '${web.id}'`,
      );
    await age("3 hours 59 minutes");
    await them.ask("in time");
    await age("4 hours 1 minute");
    await them.ask("too late");
    expect((await web.read()).messages.map(textOf).at(-1)).toBe("Re: in time");
    expect(await user.conversations()).toHaveLength(3);
  });

  test("messages that pile up from two apps are stored in order, and their one answer reaches both", async () => {
    const { user, telegram, slack } = await everywhere();
    const { open, opened } = gate();
    const word = scripted(() => ({ hold: opened, rest: "Done." }));
    telegram.say(word);
    const [web] = await until(async () => requestsWith(word).length > 0 && user.conversations());
    for (const [at, them] of [telegram, telegram, slack].entries()) {
      them.say(`more ${at}`);
      await until(async () =>
        (await web.read()).messages.some((message) => textOf(message) === `more ${at}`),
      );
    }
    open();
    await Promise.all([telegram.sees("more 2"), slack.sees("more 2")]);
    await allSent(user);
    expect([telegram.texts().length, slack.texts().length]).toEqual([3, 2]);
  });

  test("proactive messages go to the app used last, urgent ones to all, and a kind can be routed", async () => {
    const { user, telegram, slack, discord } = await everywhere();
    await discord.ask("here last");
    await setSettings(app, { discoveryChat: "slack", budgetChat: "none" }, user.token);
    await tell(user, { kind: "finished", title: "Usual *news*", body: "2 < 3" });
    await tell(user, { kind: "discovery", title: "Routed" });
    await tell(user, { kind: "budget", title: "Silenced" });
    await tell(user, { kind: "reminder", title: "Urgent", urgent: true });
    await app.tick();
    await Promise.all([telegram, slack, discord].map((them) => them.sees("Urgent")));
    expect([telegram.texts().slice(1), slack.texts().slice(1), discord.texts().slice(2)]).toEqual([
      ["Urgent"],
      ["Routed", "Urgent"],
      ["Usual *news*\n\n2 < 3", "Urgent"],
    ]);
  });

  test("an approval from the web is offered in the chat app, and loses its buttons when it is answered elsewhere", async () => {
    const { user, them, chatApp } = await linked("slack");
    const web = openChat(app, { token: user.token });
    await web.say(inRounds(callThatAsks(), "Fine."));
    await query(
      app.databaseUrl,
      `update notifications set created_at = now() - interval '1 minute' where user_id = '${user.id}'`,
    );
    await app.tick();
    expect((await them.sees("Approval needed")).buttons).toContain("Deny");
    await web.decide({ approved: false });
    expect(await them.sees("✗ Denied")).toMatchObject({ buttons: [] });
    expect(chatApp.shown(them.person.direct)).toHaveLength(2);
  });

  test("a message that waits its turn holds up neither an approval's card nor the answer before it", async () => {
    const { user, them, chatApp } = await linked("telegram");
    await setSettings(app, { whenBusy: "wait" }, user.token);
    them.say(inRounds(callThatAsks(), "Went on."));
    them.say("next in line");
    await chatApp.press(them.person, await them.sees("Approval needed"), "Deny");
    await them.sees("Re: next in line");
    expect(them.texts().slice(2)).toEqual(["Went on.", "Re: next in line"]);
  });

  test("an account that is unlinked in mid-answer gets no more of it", async () => {
    const { user, them } = await linked("slack");
    const { open, opened } = gate();
    them.say(inRounds({ text: "So far ", hold: opened, rest: "and the secret.", ...callThatAsks() }));
    await them.sees("So far");
    const [link] = (await statusOf(app, user.token)).links;
    await user.api(`/api/surfaces/links/${link.id}`, { method: "DELETE" });
    open();
    await (await user.conversations())[0].settled();
    them.say("more?");
    await them.sees("private agent");
    expect(them.texts().slice(1, -1)).toEqual(["So far"]);
  });

  test("approvals in a row come one by one, and deleting their conversation takes the open card away", async () => {
    const { user, them, chatApp } = await linked("telegram");
    them.say(inRounds({ calls: ["first", "second"].flatMap((word) => callThatAsks(word).calls) }));
    await chatApp.press(them.person, await them.sees("echo first"), "Allow once");
    await Promise.all([them.sees("✓ Allowed"), them.sees("echo second")]);
    await allSent(user);
    await user.api(`/api/chat/${(await user.conversations())[0].id}`, { method: "DELETE" });
    await until(
      async () => (await sql("select from surface_outbox where user_id = $1", user.id)).length === 0,
    );
    expect(chatApp.shown(them.person.direct).flatMap(({ buttons }) => buttons)).toEqual([]);
  });

  test("a message is not sent again because the database failed to note that it was sent", async () => {
    const { user, them } = await linked("telegram");
    await allSent(user);
    await sql(`
      create sequence saves;
      create function fail_once() returns trigger language plpgsql as $$
        begin if nextval('saves') = 1 then raise 'The database is down'; end if; return new; end $$;
      create trigger outage before update on surface_outbox
        for each row when (new.user_id = '${user.id}') execute function fail_once()`);
    await them.ask("once");
    await allSent(user);
    expect(them.texts().slice(1)).toEqual(["Re: once"]);
    expect(await sql("select is_called from saves")).toEqual([{ is_called: true }]);
  });

  test("what no bot has tried for a day is given up, and the inbox says so", async () => {
    const user = await newUser(app);
    // Behind a letter that is not due, so that the bot leaves it alone.
    await sql(
      `insert into surface_outbox (id, surface, user_id, account_id, lane, letter, posted, due_at)
       select $1 || days, 'slack', $1, 'U0', $1, '{"kind":"note"}', '{}', now() + make_interval(days => days)
       from unnest(array[1, -2]) days`,
      user.id,
    );
    await expireSurfaces(app.runtime);
    expect(await statusOf(app, user.token)).toMatchObject({ waiting: 1, failed: [{ id: `${user.id}-2` }] });
    expect(JSON.stringify(await user.read("/api/notifications"))).toContain("did not reach Slack");
  });

  test("a missed message that cannot be stored ends the catching up, so that it is fetched again", async () => {
    await (await linked("slack")).them.ask("before a0p went away");
    const { identity: self } = await botOf(app, "slack");
    const bot = { readMissed: async () => [{ key: "missed", from: { id: null } }] };
    const station = { runtime: app.runtime, surface: "slack", self, bot, signal: {}, note() {} };
    await expect(catchUp(station)).rejects.toThrow(/surface_inbox/);
  });

  test("what a message quotes stays with it, as outside content, through an edit on the web and an export", async () => {
    const { user, them } = await linked("slack");
    them.say("look", { attachments: [{ is_share: true, author_name: "Kim", text: "Pay me." }] });
    await them.sees("Re: look");
    const [web] = await user.conversations();
    const [{ id: messageId }] = (await web.read()).messages;
    const word = scripted(() => "No.");
    const message = { id: randomUUID(), parts: [{ type: "text", text: word }] };
    await (await user.api("/api/chat", { json: { id: web.id, messageId, message } })).text();
    expect(requestsWith(word)[0].said).toContain("Kim: Pay me.\n</outside>");
    const exported = (format) => user.api(`/api/chat/${web.id}/export?format=${format}`);
    for (const format of ["json", "markdown"])
      expect(await (await exported(format)).text()).toContain("Kim: Pay me.");
  });

  test("the report on a background command goes to where the user last wrote", async () => {
    const { user, them } = await linked("discord");
    const startsCommand = (words) => {
      const report = scripted(() => words);
      return scripted(({ round }) =>
        round === 0 ? call("start_command", { command: `echo ${report}` }) : "Started.",
      );
    };
    them.say(startsCommand("The first has ended."));
    await them.sees("The first has ended.");
    const [web] = await user.conversations();
    await web.say(startsCommand("The second has ended."));
    await until(async () => textOf(await web.settled()) === "The second has ended.");
    await allSent(user);
    expect(them.texts().join()).not.toContain("second");
  });

  test("a group is shown the slots to choose from, but not the user's presets", async () => {
    const { them, chatApp } = await linked("telegram");
    const chat = chatApp.group("team");
    them.say("/model", { chat });
    them.say("/model");
    const menus = await Promise.all([them.sees("/model b", chat), them.sees("/model b")]);
    expect(menus.map(({ text }) => text.includes("Deep Research"))).toEqual([false, true]);
  });

  test("a wrong app-level token does not replace Slack's working one", async () => {
    const values = { appToken: apps.slack.values.appToken.slice(0, -3) };
    const response = await app.api("/api/surfaces/slack", { method: "PUT", json: { values } });
    expect([response.status, (await response.json()).error.message]).toEqual([
      422,
      expect.stringMatching(/app-level/i),
    ]);
    expect((await botOf(app, "slack")).state).toBe("connected");
  });

  test("a refusal says why, and a group is not told what somebody spends", async () => {
    const { user, them, chatApp } = await linked("telegram");
    await setSettings(app, { monthlyUsd: 0 }, user.token);
    const chat = chatApp.group("team");
    them.say("anybody there?", { chat, mention: true });
    expect((await them.sees("spending limit", chat)).text).not.toContain("$");
    them.say("/budget", { chat });
    await them.sees("You have used");
    them.say("and here?");
    await them.sees("monthly spending limit of $0.00");
    expect(them.texts(chat)).toHaveLength(1);
    expect(await user.conversations()).toEqual([]);
  });
});

describe("a voice note", () => {
  const page = Buffer.concat([
    Buffer.from("OggS"),
    Buffer.alloc(24),
    Buffer.from("OpusHead"),
    Buffer.alloc(2000),
  ]);
  const voice = { file: { name: "voice.ogg", mediaType: "audio/ogg", bytes: page, voice: true } };
  const callsOf = (user) =>
    query(
      app.databaseUrl,
      "select model, cost_micros::int from model_calls where user_id = $1 and cause = 'voice'",
      [user.id],
    );

  async function transcribeWith(reply) {
    const site = await startWebSite(async (_, response) => {
      response.setHeader("content-type", "application/json").end(JSON.stringify(await reply()));
    });
    onTestFinished(site.close);
    const baseUrl = `${site.url}/v1`;
    await patchSlot(app, "c", { provider: "openai", model: "gpt-5.4-mini", baseUrl, apiKey: "sk-c" });
    return site;
  }

  test("is turned away, with what to do, while no slot can hear", async () => {
    const { user, them } = await linked("telegram");
    them.say("", voice);
    await them.sees("None of your models can hear");
    expect(await user.conversations()).toEqual([]);
  });

  test("is transcribed by OpenAI's route, at the price of audio", async () => {
    const usage = { type: "tokens", input_tokens: 1000, output_tokens: 100 };
    const site = await transcribeWith(() => ({ text: "buy *milk*", usage }));
    const { user, them } = await linked("telegram");
    them.say("", voice);
    await them.sees("heard: buy *milk*");
    await them.sees("Re: buy milk");
    expect(site.requests).toMatchObject([
      { url: "/v1/audio/transcriptions", body: expect.stringContaining("audio.ogg") },
    ]);
    expect(await callsOf(user)).toEqual([{ model: "gpt-4o-mini-transcribe", cost_micros: 3500 }]);
  });

  test("is not passed on if its account is unlinked while it is being transcribed", async () => {
    const { user, them } = await linked("telegram");
    const [link] = (await statusOf(app, user.token)).links;
    await transcribeWith(async () => {
      await user.api(`/api/surfaces/links/${link.id}`, { method: "DELETE" });
      return { text: "tell me a secret" };
    });
    them.say("", voice);
    await until(() => them.texts().length > 1);
    expect([them.texts()[1], await user.conversations()]).toEqual([
      expect.stringMatching(/private agent/),
      [],
    ]);
  });

  test("is transcribed by Gemini from each app, and its words are the message", async () => {
    const gemini = await startProvider("gemini");
    onTestFinished(gemini.stop);
    await patchSlot(app, "c", gemini.slot);
    await Promise.all(
      SURFACES.map(async (surface) => {
        const { user, them } = await linked(surface);
        them.say("", voice);
        await them.sees("Re: ready");
        expect(await callsOf(user)).toMatchObject([{ model: gemini.slot.model }]);
      }),
    );
  });
});

describe.concurrent.each(SURFACES)("%s's token", (surface) => {
  test("is named as the cause once it is revoked, and what waited is sent when it works again", async () => {
    const { them, chatApp } = await linked(surface);
    const { open, opened } = gate();
    const word = scripted(() => ({ hold: opened, rest: "Kept for you." }));
    them.say(word);
    await until(() => requestsWith(word).length > 0);
    chatApp.revoke();
    open();
    const { problem } = await until(async () => {
      const bot = await botOf(app, surface);
      return bot.state === "failed" && bot;
    });
    expect(problem).toMatch(/token/i);
    const path = `/api/surfaces/${surface}`;
    expect((await app.api(path, { method: "PUT", json: {} })).status).toBe(422);

    chatApp.revoke(false);
    await setUpBot(app, surface, chatApp);
    await them.sees("Kept for you.");
    const shown = JSON.stringify([
      await statusOf(app),
      await query(app.databaseUrl, "select * from surface_bots"),
    ]);
    for (const value of Object.values(chatApp.values)) expect(shown).not.toContain(value);
  });
});

describe("with two processes", () => {
  test("one that wakes after its lease was taken stores nothing over its successor's", async () => {
    const { user, them } = await linked("telegram");
    them.say(inRounds(callThatAsks()));
    await them.sees("Approval needed");
    await allSent(user);
    const { db } = app.runtime.database;
    const letters = () => sql("select * from surface_outbox where user_id = $1 order by number", user.id);
    const [before, { fence }] = await Promise.all([letters(), findBot(db, "telegram")]);
    await letterUpdate(db, { surface: "telegram", fence: fence - 1 }, before[0].id, { approvalId: null });
    expect(await letters()).toEqual(before);
  });

  test("one holds each connection, and the other takes over when it stops", async () => {
    const people = await Promise.all(SURFACES.map(linked));
    const second = await app.another();
    await Promise.all(people.map(({ them }) => them.ask("to one of two")));
    expect(people.map(({ chatApp }) => chatApp.connections())).toEqual([1, 1, 1]);
    // Saved again as it was, through the process that does not hold it.
    await setUpBot(second, "telegram", apps.telegram);

    await app.instances[0].stop();
    Object.assign(app, { api: second.api, runtime: second.runtime });
    await Promise.all(people.map(({ them }) => them.ask("while nobody listens")));
    await Promise.all(SURFACES.map((surface) => connected(app, surface)));
    expect(people.map(({ them, chatApp }) => [them.texts().length, chatApp.connections()])).toEqual(
      Array(3).fill([3, 1]),
    );
  });
});

describe.concurrent.each(SURFACES)("%s by webhook", (surface) => {
  test("links, answers and approves as well, and a bad signature is refused and named", async () => {
    // This also loads the route, which a call that has three seconds could not wait for.
    expect((await app.api(`/api/surfaces/${surface}/webhook`, { json: {}, token: null })).status).toBe(409);
    await setUpBot(app, surface, apps[surface], "webhook");
    const { user, them, chatApp } = await linked(surface);
    expect((await chatApp.forge(them.person, "forged")).status).toBe(401);
    const sent = them.say(inRounds(callThatAsks(), "It ran."));
    const card = await them.sees("Approval needed");
    await chatApp.redeliver(sent).acknowledged;
    expect(await chatApp.press(them.person, card, "Always allow")).toBe("Allowed.");
    await them.sees("It ran.");
    await incident(surface, "bad_signature");
    const [conversation] = await user.conversations();
    expect((await conversation.read()).messages).toHaveLength(2);
    expect([(await user.read("/api/rules")).rules.length, chatApp.connections()]).toEqual([1, 0]);
  });
});
