import { LRUCache } from "lru-cache";
import { readCommand } from "@/engine/surfaces/command";
import type { HeardMessage, Place, Said } from "@/engine/surfaces/message";
import type { BotIdentity } from "../bot";
import { incident, type Reading } from "../wire/reading";
import { entitiesOf, filesOf, nameOf, textOf } from "./read-content";
import { rememberRoom } from "./rooms";
import { type Message, type Origin, updateSchema } from "./update";

const COMMAND = /^(\/\w+)(?:@(\w+))?(?=\s|$)/;
const NOT_OURS = ["channel_post", "edited_channel_post", "my_chat_member"];

/** A group's albums: the items that came before the one that addressed the bot, or true once that has come. */
const albums = new LRUCache<string, HeardMessage[] | true>({ max: 500, ttl: 600_000 });

const isDirect = ({ chat }: Message) => (chat.type ? chat.type === "private" : !chat.id.startsWith("-"));

function placeOf(message: Message): Place {
  // Outside a forum, a chain of replies has a thread's id too.
  const thread = message.is_topic_message ? message.message_thread_id : undefined;
  return { chat: message.chat.id, ...(thread && { thread }) };
}

const originName = ({ sender_user, sender_user_name, sender_chat, chat }: Origin = {}) =>
  sender_user_name ?? nameOf(sender_user ?? sender_chat ?? chat);

/** Who wrote a message that its sender only passed on. */
function authorOf({ forward_origin, forward_date, forward_from, via_bot }: Message): string | undefined {
  if (forward_origin) return originName(forward_origin);
  return forward_date || forward_from || via_bot ? nameOf(forward_from ?? via_bot) : undefined;
}

/** Every message in a topic counts as a reply to the topic's creation. */
const repliedTo = ({ reply_to_message: replied }: Message) =>
  replied?.forum_topic_created ? undefined : replied;

function quoteOf(message: Message): Said | undefined {
  const replied = repliedTo(message);
  const text = message.quote?.text ?? (replied && (textOf(replied) || filesOf(replied, false)[0]?.name));
  const name = replied
    ? nameOf(replied.sender_chat ?? replied.from)
    : originName(message.external_reply?.origin);
  return text ? { name, text } : undefined;
}

/** The sender's words without the bot's name, and whether they call it. Undefined for another bot's command. */
function ownWords(message: Message, self: BotIdentity): { text: string; calls: boolean } | undefined {
  const typed = textOf(message);
  const username = self.name.replace(/\W/g, "");
  const [, command, target] = COMMAND.exec(typed) ?? [];
  if (target && target.toLowerCase() !== username.toLowerCase()) return undefined;
  const mention = `(?<![\\w/])@${username}\\b`;
  const text = typed
    .replace(COMMAND, command ?? "")
    .replace(new RegExp(`^${mention}[:,]?|${mention} ?`, "gi"), "");
  const calls =
    text !== typed ||
    Boolean(readCommand(text)) ||
    entitiesOf(message).some(({ user }) => user?.id === self.id);
  return { text: text.trim(), calls };
}

function readMessage(
  message: Message,
  self: BotIdentity,
): { heard: HeardMessage; addressed: boolean } | undefined {
  const { from, chat, message_id: id, media_group_id: album } = message;
  // `sender_chat` is a channel, or an admin who hides behind the group.
  if (!from || from.is_bot || message.sender_chat) return undefined;
  const author = authorOf(message);
  const words = author === undefined ? ownWords(message, self) : { text: "", calls: false };
  if (!words) return undefined;

  const direct = isDirect(message);
  const replied = repliedTo(message);
  const answersBot = replied?.from?.id === self.id;
  const files = filesOf(message, author === undefined);
  const passedOn = textOf(message) || files[0]?.name;
  const quoted = author === undefined ? quoteOf(message) : passedOn && { name: author, text: passedOn };
  // The bot has not seen a file that a group sent among itself.
  if (!direct && replied && !answersBot && (!album || words.calls)) files.push(...filesOf(replied, false));
  return {
    addressed: direct || words.calls || answersBot,
    heard: {
      type: "message",
      key: `${chat.id}:${id}`,
      id,
      from: { id: from.id, name: nameOf(from) },
      place: { ...placeOf(message), ...(!direct && { replyTo: id }) },
      direct,
      text: words.text,
      files,
      ...(quoted && { quoted }),
      ...(album && { album }),
    },
  };
}

/** Only one item of an album has the caption, and so the mention. */
function withAlbum(heard: HeardMessage, addressed: boolean, self: BotIdentity): HeardMessage[] {
  if (!heard.album || heard.direct) return addressed ? [heard] : [];
  const key = [self.id, heard.place.chat, heard.from.id, heard.album].join("/");
  const earlier = albums.get(key) ?? [];
  if (earlier === true) return [heard];
  albums.set(key, addressed || [...earlier, heard]);
  return addressed ? [...earlier, heard] : [];
}

export function readUpdate(update: unknown, self: BotIdentity): Reading[] {
  const { data } = updateSchema.safeParse(update);
  if (!data) return [incident("unreadable")];
  const { message, edited_message: edited, callback_query: press } = data;
  if (edited) return readMessage(edited, self)?.addressed ? [incident("edited")] : [];
  if (press) {
    if (!press.message || !press.data) return [incident("unreadable", "A press of a button")];
    const from = { id: press.from.id, name: nameOf(press.from) };
    const place = { ...placeOf(press.message), ticket: press.id };
    return [{ type: "press", key: `press:${press.id}`, from, place, data: press.data }];
  }
  if (!message) {
    const type = Object.keys(data).find((key) => key !== "update_id");
    return NOT_OURS.includes(type ?? "") ? [] : [incident("unknown_update", type)];
  }

  const { heard, addressed = false } = readMessage(message, self) ?? {};
  if (!heard) return [];
  if (!heard.direct) rememberRoom(message);
  if (!textOf(message) && heard.files.length === 0) {
    return addressed
      ? [incident("unknown_update", "A message with no words and no file, such as a poll")]
      : [];
  }
  return withAlbum(heard, addressed, self);
}
