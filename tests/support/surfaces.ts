import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { startDiscord } from "../stand-ins/chat-apps/discord";
import { startSlack } from "../stand-ins/chat-apps/slack";
import { startTelegram } from "../stand-ins/chat-apps/telegram";
import { openChat, until } from "./chat";

export async function startChatApps() {
  const [telegram, slack, discord] = await Promise.all([startTelegram(), startSlack(), startDiscord()]);
  return { telegram, slack, discord };
}

/** `rootEnv` or `tokenEnv`, of all of them. */
export const envOf = (apps, which) => Object.assign({}, ...Object.values(apps).map((app) => app[which]));

export const statusOf = async (server, token = undefined) =>
  (await server.api("/api/surfaces", { token })).json();

export const botOf = async (server, surface) =>
  (await statusOf(server)).bots.find((bot) => bot.surface === surface);

export const connected = (server, surface) =>
  until(async () => (await botOf(server, surface)).state === "connected");

export async function setUpBot(server, surface, app, mode = "connect") {
  if (mode === "webhook")
    app.useWebhook((init) =>
      server.api(`/api/surfaces/${surface}/webhook`, { ...init, method: "POST", token: null }),
    );
  const response = await server.api(`/api/surfaces/${surface}`, {
    method: "PUT",
    json: { mode, values: app.values },
  });
  expect(await response.json()).toEqual({ ok: true });
  await connected(server, surface);
}

/** Somebody in a chat app, and what they see there. */
export function chatter(app, name = "Sam", options = {}) {
  const person = app.person(name, options);
  const texts = (chat = person.direct) => app.shown(chat).map(({ text }) => text);
  /** The bot's first message that holds these words, once there is one. */
  const sees = (words, chat = person.direct) =>
    until(() => app.shown(chat).find(({ text, file }) => (file?.name ?? text).includes(words))).catch(() => {
      throw new Error(`${name} never saw ${JSON.stringify(words)}, only ${JSON.stringify(texts(chat))}`);
    });
  return {
    person,
    texts,
    sees,
    say: (text, saying = {}) => app.say(person, text, saying),
    /** Says it, and waits for the echoing model's answer. */
    async ask(text, saying = {}) {
      app.say(person, text, saying);
      return sees(`Re: ${text}`, saying.chat);
    },
  };
}

/** A new user of a0p. */
export async function newUser(server) {
  const email = `${randomUUID()}@example.com`;
  const { id, token } = await (await server.api("/api/admin/users", { json: { email } })).json();
  const api = (path, options = {}) => server.api(path, { token, ...options });
  const read = async (path, options = {}) => (await api(path, options)).json();
  const user = {
    id,
    token,
    api,
    read,
    code: async () => (await read("/api/surfaces/link-code", { method: "POST" })).code,
    async link(app, name = "Sam") {
      const them = chatter(app, name);
      them.say(`/start ${await user.code()}`);
      await them.sees("Linked.");
      return them;
    },
    /** Newest first. */
    async conversations() {
      const { conversations } = await read("/api/chat");
      return conversations.map(({ id }) => openChat(server, { id, token }));
    },
  };
  return user;
}
