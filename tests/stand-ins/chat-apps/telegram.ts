import { randomInt } from "node:crypto";
import type { ChatAppStandIn, Person, Saying } from "./chat-app";
import { botPosts, MEGABYTE, type Post, type TelegramChat } from "./telegram/posts";
import { badRequest, Refused, serveBotApi } from "./telegram/server";
import { updateQueue } from "./telegram/updates";

const USERNAME = "a0p_test_bot";

const entitiesOf = (text: string) =>
  [...text.matchAll(/^\/\w+(@\w+)?|(?<!\w)@\w+/g)].map(({ 0: found, index }) => ({
    type: found.startsWith("/") ? "bot_command" : "mention",
    offset: index,
    length: found.length,
  }));

/** The Bot API for one bot, on loopback. Beyond what every stand-in offers, it takes raw updates and other methods. */
export async function startTelegram() {
  // Two stand-ins that share a database are two bots, with people of their own.
  let lastId = randomInt(1e8, 1e9);
  const nextId = () => ++lastId;
  const me = { id: nextId(), is_bot: true, first_name: "a0p", username: USERNAME };
  const token = `${me.id}:AAH-stand_in${"x".repeat(23)}`;
  const chats: TelegramChat[] = [];
  const users = new Map<string, object>();
  const files = new Map<string, Saying["file"]>();
  const presses = new Map<string, (text: string) => void>();
  const violations: string[] = [];
  const calls: { method: string; parameters: object }[] = [];
  let revoked = false;

  const updates = updateQueue();
  const posts = botPosts(chats, nextId, violations, (chat, message) => telegram.onPosted?.(chat, message));
  const methods = {
    ...updates.methods,
    ...posts.methods,
    getMe: () => me,
    setMyCommands({ commands }) {
      const isValid = ({ command, description }) =>
        /^[a-z\d_]{1,32}$/.test(command) && /^.{1,256}$/.test(description);
      if (!commands.every(isValid)) throw badRequest("BOT_COMMAND_INVALID");
      return true;
    },
    getFile({ file_id }) {
      const file = files.get(file_id);
      if (!file) throw badRequest("invalid file_id");
      if (Math.max(file.size ?? 0, file.bytes.length) > 20 * MEGABYTE)
        throw badRequest("file is too big", false);
      return { file_id, file_path: `files/${file_id}` };
    },
    answerCallbackQuery({ callback_query_id: id, text = "" }) {
      if (text.length > 200) throw badRequest("MESSAGE_TOO_LONG");
      if (!presses.has(id)) throw badRequest("query is too old or query ID is invalid", false);
      presses.get(id)(text);
      return presses.delete(id);
    },
  };
  const server = await serveBotApi(
    {
      accepts: (given) => given === token && !revoked,
      file: (path) => files.get(path.replace("files/", ""))?.bytes,
      call(method, parameters, response) {
        calls.push({ method, parameters });
        if (!methods[method]) throw new Refused(404, "Not Found");
        return methods[method](parameters, response);
      },
    },
    violations,
  );

  function addChat(chat: TelegramChat["chat"], topic?: TelegramChat["topic"]) {
    chats.push({ id: [chat.id, topic?.id].filter(Boolean).join("/"), chat, topic });
    return chats.at(-1);
  }

  function attach(file: Saying["file"]) {
    const file_id = `file-${nextId()}`;
    files.set(file_id, file);
    const sent = { file_id, file_size: file.size ?? file.bytes.length };
    if (file.voice) return { voice: { ...sent, mime_type: file.mediaType, duration: 1 } };
    // Telegram makes every photo a JPEG without a name, so any other picture is sent as a file.
    if (file.mediaType === "image/jpeg") return { photo: [{ file_id: "thumbnail", file_size: 1 }, sent] };
    return { document: { ...sent, file_name: file.name, mime_type: file.mediaType } };
  }

  const whereabouts = ({ chat, topic }: TelegramChat) => ({
    chat,
    ...(topic && {
      is_topic_message: true,
      message_thread_id: topic.id,
      reply_to_message: { message_id: topic.id, chat, from: me, forum_topic_created: { name: topic.name } },
    }),
  });

  function compose(person: Person, words: string, { chat = person.direct, mention, file }: Saying = {}) {
    const named = words.startsWith("/") ? words.replace(/^\/\w+/, `$&@${USERNAME}`) : `@${USERNAME} ${words}`;
    const text = mention ? named : words;
    const entities = entitiesOf(text);
    return {
      message_id: nextId(),
      date: Math.floor(Date.now() / 1000),
      from: users.get(person.id),
      ...whereabouts(chats.find(({ id }) => id === chat.id)),
      ...(file
        ? { ...attach(file), ...(text && { caption: text, caption_entities: entities }) }
        : { text, entities }),
    };
  }

  const common: ChatAppStandIn = {
    rootEnv: { TELEGRAM_API_ROOT: server.url },
    values: { token },
    tokenEnv: { TELEGRAM_BOT_TOKEN: token },
    useWebhook: updates.useWebhook,
    person(name, { bot = false } = {}) {
      const id = nextId();
      users.set(String(id), { id, is_bot: bot, first_name: name });
      return { id: String(id), name, direct: addChat({ id, type: "private", first_name: name }) };
    },
    group: (title) => addChat({ id: -1e12 - nextId(), type: "supergroup", title }),
    say: (person, text, saying) => updates.push({ message: compose(person, text, saying) }),
    // Under a new id, as after Telegram has begun its ids anew.
    redeliver: (delivery) => updates.push(delivery.body),
    edit: (delivery, text) =>
      updates.push({ edited_message: { ...delivery.body.message, text, edit_date: 1 } }),
    sendUnknown: () => updates.push({ purchased_moon: { id: nextId() } }),
    forge: (person, text) => updates.call({ update_id: 1, message: compose(person, text) }, "not-the-secret"),
    press: (person, message: Post, label) =>
      new Promise((resolve) => {
        const id = String(nextId());
        const data = message.keys.find((key) => key.text === label).callback_data;
        const pressed = { ...posts.describe(message), ...whereabouts(message.place), from: me };
        presses.set(id, resolve);
        updates.push({ callback_query: { id, from: users.get(person.id), message: pressed, data } });
      }),
    shown: posts.shown,
    typed: posts.typed,
    fail: posts.fail,
    revoke(now = true) {
      revoked = now;
      if (now) updates.dropConnections();
    },
    connections: updates.connections,
    dropConnections: updates.dropConnections,
    violations,
    close() {
      updates.stop();
      return server.close();
    },
  };
  const topic = (group: TelegramChat, name: string) => addChat(group.chat, { id: nextId(), name });
  const telegram = Object.assign(common, { me, methods, calls, compose, topic, push: updates.push });
  return telegram;
}
