import type { ThreadMessage } from "@/engine/surfaces/message";
import type { Bot } from "../bot";
import { withFileNames } from "../wire/reading";
import type { AskSlack } from "./api";
import type { Directory } from "./directory";
import { isSpoken, readMessage, type SlackMessage, slackMessage } from "./read-message";
import { readMrkdwn } from "./read-mrkdwn";

const PAGE = 200;
const MOST_PAGES = 25;

interface Page {
  messages?: unknown[];
  response_metadata?: { next_cursor?: string };
}

/** Oldest first, and each once: every page of a thread begins with the thread's first message. */
async function readPages(readPage: (cursor?: string) => Promise<Page>): Promise<SlackMessage[]> {
  const found = new Map<string, SlackMessage>();
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await readPage(cursor);
    for (const { data } of (page.messages ?? []).map((message) => slackMessage.safeParse(message)))
      if (data && isSpoken(data)) found.set(data.ts, data);
    cursor = page.response_metadata?.next_cursor;
    if (!cursor) break;
  }
  return [...found.values()].sort((one, other) => (one.ts < other.ts ? -1 : 1));
}

export function slackHistory(
  ask: AskSlack,
  directory: Directory,
  ownId: () => Promise<string | undefined>,
): Pick<Bot, "readThread" | "readMissed"> {
  async function saidIn({ ts, user, username, text, files }: SlackMessage): Promise<ThreadMessage> {
    return {
      id: ts,
      own: !!user && user === (await ownId()),
      name: user ? await directory.nameOf(user) : (username ?? "A bot"),
      text: withFileNames(await readMrkdwn(text ?? "", directory.nameOf), files ?? []),
    };
  }

  return {
    async readThread({ id, place: { chat, thread } }, limit) {
      if (!id || !thread) return [];
      const messages = await readPages((cursor) =>
        ask((web) =>
          web.conversations.replies({ channel: chat, ts: thread, latest: id, limit: PAGE, cursor }),
        ),
      );
      const earlier = messages.filter(({ ts }) => ts < id);
      return Promise.all(earlier.slice(-limit).map(saidIn));
    },
    async readMissed(self, chat, oldest) {
      const messages = await readPages((cursor) =>
        ask((web) => web.conversations.history({ channel: chat, oldest, limit: PAGE, cursor })),
      );
      const heard = messages.map((message) =>
        readMessage(message, { chat, direct: true }, { self, ...directory }),
      );
      return (await Promise.all(heard)).filter((message) => !!message);
    },
  };
}
