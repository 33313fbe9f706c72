import { LRUCache } from "lru-cache";
import type { HeardMessage } from "@/engine/surfaces/message";
import type { Room } from "@/engine/surfaces/room";
import { despite } from "../wire/faults";
import type { AskTelegram } from "./api";
import type { Message } from "./update";

/** A bot cannot ask for a topic's name. It only sees it in passing. */
const names = new LRUCache<string, string>({ max: 2000 });

export function rememberRoom({ chat, message_thread_id: topic, ...message }: Message): void {
  const created = message.forum_topic_created ?? message.reply_to_message?.forum_topic_created;
  if (chat.title) names.set(chat.id, chat.title);
  if (created) names.set(`${chat.id}/${topic}`, created.name);
}

export async function describeRoom(
  ask: AskTelegram,
  { place: { chat, thread } }: HeardMessage,
): Promise<Room> {
  const name = names.get(chat) ?? (await ask("getChat", { chat_id: chat }).catch(despite("refused")))?.title;
  return {
    surface: "telegram",
    channel: { id: chat, name: name ?? chat },
    ...(thread && { thread: { id: thread, name: names.get(`${chat}/${thread}`) ?? `Topic ${thread}` } }),
  };
}
