import type { ServerResponse } from "node:http";
import type { Chat, ChatAppStandIn, Shown } from "../chat-app";
import { createFailures } from "../common/failures";
import { parseTelegramHtml } from "../markup";
import { badRequest, Refused } from "./server";

export const MEGABYTE = 1024 ** 2;
const PICTURE = /^(\x89PNG|\xff\xd8\xff|RIFF)/;
const GROUP_RATE = { burst: 20, everyMs: 3000 };
const DIRECT_RATE = { burst: 8, everyMs: 1000 };

export interface TelegramChat extends Chat {
  /** As the Bot API describes it. */
  chat: { id: number; type: string; title?: string; first_name?: string; is_forum?: boolean };
  topic?: { id: number; name: string };
}

export interface Post extends Shown {
  place: TelegramChat;
  keys: { text: string; callback_data: string }[];
  /** The method that made it, and the message that it replies to. */
  method: string;
  replyTo?: number;
}

function readText({ text = "", parse_mode, link_preview_options, reply_markup }) {
  const keys = reply_markup?.inline_keyboard.flat() ?? [];
  if (keys.some(({ callback_data: data }) => !data || Buffer.byteLength(data) > 64)) {
    throw badRequest("BUTTON_DATA_INVALID");
  }
  try {
    const html =
      parse_mode === "HTML"
        ? text
        : text.replace(/[&<>]/g, (sign) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[sign]};`);
    const read = parseTelegramHtml(html);
    const hasLink = /https?:\/\//.test(text);
    return {
      text: read.text,
      raw: text,
      keys,
      buttons: keys.map((key) => key.text),
      pinged: read.entities.some(({ type, href }) => type === "mention" || href?.startsWith("tg://user")),
      unfurled: hasLink && !link_preview_options?.is_disabled,
    };
  } catch (error) {
    throw badRequest(error.message);
  }
}

function readFile(file, limit: number) {
  if (!file?.bytes?.length) throw badRequest("file must be non-empty", false);
  if (file.bytes.length > limit) throw new Refused(413, "Request Entity Too Large", { violates: true });
  return { text: "", raw: "", keys: [], buttons: [], pinged: false, unfurled: false, file };
}

/** What the bot writes, under Telegram's rules. */
export function botPosts(
  chats: TelegramChat[],
  nextId: () => number,
  violations: string[],
  onPosted: ChatAppStandIn["onPosted"],
) {
  const posts: Post[] = [];
  const typing: TelegramChat[] = [];
  const failures = createFailures(violations);
  const fullAt = new Map<number, number>();

  function placeOf({ chat_id, message_thread_id = 0 }): TelegramChat {
    const places = chats.filter(({ chat }) => chat.id === Number(chat_id));
    const place = places.find(({ topic }) => (topic?.id ?? 0) === Number(message_thread_id));
    if (!place) throw badRequest(places.length ? "message thread not found" : "chat not found");
    return place;
  }

  const tooMany = (ms: number, violates: boolean) => {
    const retryAfter = Math.ceil(ms / 1000);
    return new Refused(429, `Too Many Requests: retry after ${retryAfter}`, { retryAfter, violates });
  };

  function count({ chat }: TelegramChat) {
    const { burst, everyMs } = chat.id < 0 ? GROUP_RATE : DIRECT_RATE;
    const now = Date.now();
    const full = Math.max(fullAt.get(chat.id) ?? 0, now);
    const early = full - (burst - 1) * everyMs - now;
    if (early > 0) throw tooMany(early, true);
    fullAt.set(chat.id, full + everyMs);
  }

  const describe = ({ id, place, text }: Post) => ({
    message_id: Number(id),
    chat: place.chat,
    date: 1,
    text,
  });

  async function add(method: string, parameters, content, response: ServerResponse) {
    const place = placeOf(parameters);
    count(place);
    const failure = failures.next(String(place.chat.id), place.id);
    if (failure.how === "down") throw new Refused(500, "Internal Server Error");
    if (failure.how === "blocked") throw new Refused(403, "Forbidden: bot was blocked by the user");
    if (failure.how === "limit") throw tooMany(failure.waitMs, false);
    const replyTo = parameters.reply_parameters?.message_id;
    const post = { id: String(nextId()), place, method, replyTo, edits: 0, ...content };
    posts.push(post);
    await onPosted(place, post);
    if (failure.how === "lost") response.destroy();
    return describe(post);
  }

  function find({ chat_id, message_id }, purpose: string): Post {
    const post = posts.find(
      ({ id, place }) => id === String(message_id) && place.chat.id === Number(chat_id),
    );
    if (!post) throw badRequest(`message to ${purpose} not found`, false);
    return post;
  }

  return {
    describe,
    shown: (chat: Chat) => posts.filter(({ place }) => place.id === chat.id).map((post) => ({ ...post })),
    typed: (chat: Chat) => typing.filter(({ id }) => id === chat.id).length,
    fail: failures.order,
    methods: {
      sendMessage: (given, response) => add("sendMessage", given, readText(given), response),
      sendDocument: (given, response) =>
        add("sendDocument", given, readFile(given.document, 50 * MEGABYTE), response),
      sendPhoto(given, response) {
        const content = readFile(given.photo, 10 * MEGABYTE);
        if (!PICTURE.test(given.photo.bytes.toString("latin1", 0, 4)))
          throw badRequest("IMAGE_PROCESS_FAILED", false);
        return add("sendPhoto", given, content, response);
      },
      editMessageText(given) {
        const post = find(given, "edit");
        const content = readText(given);
        count(post.place);
        // No violation, since an edit is made again when its reply was lost.
        if (content.raw === post.raw && JSON.stringify(content.keys) === JSON.stringify(post.keys)) {
          throw badRequest("message is not modified", false);
        }
        return describe(Object.assign(post, content, { edits: post.edits + 1 }));
      },
      deleteMessage: (given) => Boolean(posts.splice(posts.indexOf(find(given, "delete")), 1)),
      sendChatAction: (given) => Boolean(typing.push(placeOf(given))),
      getChat: (given) => placeOf(given).chat,
    },
  };
}
