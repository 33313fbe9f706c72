import { MessageType, Routes } from "discord-api-types/v10";
import type { HeardMessage, ThreadMessage } from "@/engine/surfaces/message";
import type { Bot } from "../bot";
import { withFileNames } from "../wire/reading";
import type { AskDiscord } from "./api";
import type { Directory } from "./directory";
import {
  type DiscordMessage,
  discordMessage,
  isAddressed,
  isBlank,
  isSpoken,
  nameOf,
  readMessage,
  textOf,
} from "./read-message";

const PAGE = 100;
const MOST_PAGES = 25;

const WITHHELD = "(a message whose words Discord does not show to the bot)";

function threadMessageOf(message: DiscordMessage, botId: string): ThreadMessage | undefined {
  // A thread that was begun on a message only points to it.
  const isStart = message.type === MessageType.ThreadStarterMessage;
  const said = isStart ? message.referenced_message : message;
  if (!said || !(isStart || isSpoken(message) || message.interaction_metadata)) return undefined;
  // What the bot shows for an /ask is its user's question.
  const asked = said.author.id === botId ? message.interaction_metadata : undefined;
  const author = asked?.user ?? said.author;
  const text = withFileNames(textOf(said), said.attachments);
  return {
    id: (asked ?? message).id,
    own: author.id === botId,
    name: nameOf(author),
    text: text || WITHHELD,
  };
}

export function discordHistory(
  ask: AskDiscord,
  directory: Directory,
): Pick<Bot, "readThread" | "readMissed"> {
  /** Oldest first. */
  async function readPage(chat: string, bound: { before: string } | { after: string }) {
    const query = new URLSearchParams({ ...bound, limit: String(PAGE) });
    const page = await ask<unknown[]>((rest) => rest.get(Routes.channelMessages(chat), { query }));
    const messages = page.flatMap((message) => discordMessage.safeParse(message).data ?? []).reverse();
    return { messages, isFull: page.length === PAGE };
  }

  return {
    async readThread({ place, key }, limit) {
      const [{ messages }, botId] = await Promise.all([
        readPage(place.chat, { before: key }),
        directory.ownId(),
      ]);
      return messages.flatMap((message) => threadMessageOf(message, botId) ?? []).slice(-limit);
    },
    async readMissed(self, chat, afterId) {
      const heard: HeardMessage[] = [];
      let after: string | undefined = afterId;
      for (let pages = 0; after && pages < MOST_PAGES; pages++) {
        const { messages, isFull } = await readPage(chat, { after });
        for (const message of messages)
          if (isAddressed(message, self.id) && !isBlank(message)) heard.push(readMessage(message, self.id));
        after = isFull ? messages.at(-1)?.id : undefined;
      }
      return heard;
    },
  };
}
