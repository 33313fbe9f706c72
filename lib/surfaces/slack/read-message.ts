import { z } from "zod";
import { readCommand } from "@/engine/surfaces/command";
import type { HeardMessage, Said } from "@/engine/surfaces/message";
import type { BotIdentity } from "../bot";
import { withFileNames, withoutMention } from "../wire/reading";
import type { Directory } from "./directory";
import { readMrkdwn } from "./read-mrkdwn";

const words = z.string().nullish();

export const slackMessage = z.object({
  ts: z.string(),
  subtype: words,
  user: words,
  bot_id: words,
  username: words,
  text: words,
  thread_ts: words,
  parent_user_id: words,
  files: z
    .array(
      z.object({
        id: z.string(),
        name: words,
        mimetype: words,
        size: z.number().nullish(),
        subtype: words,
        user: words,
      }),
    )
    .nullish(),
  attachments: z
    .array(
      z.object({
        is_share: z.boolean().nullish(),
        is_msg_unfurl: z.boolean().nullish(),
        author_name: words,
        text: words,
      }),
    )
    .nullish(),
});
export type SlackMessage = z.infer<typeof slackMessage>;

/** The others are Slack's own notices, such as that somebody has joined. */
export const isSpoken = ({ subtype }: SlackMessage): boolean =>
  !subtype || ["file_share", "thread_broadcast", "me_message", "bot_message"].includes(subtype);

export interface Reader extends Directory {
  self: BotIdentity;
}

/** The person who wrote it, if it is meant for the bot. */
export function addresser(message: SlackMessage, direct: boolean, self: BotIdentity): string | undefined {
  const { user, text } = message;
  if (!user || message.bot_id || [self.id, "USLACKBOT"].includes(user) || !isSpoken(message))
    return undefined;
  return direct || text?.includes(`<@${self.id}`) || message.parent_user_id === self.id ? user : undefined;
}

const isAnothers = (file: { user?: string | null }, sender?: string | null) =>
  !!file.user && file.user !== sender;

/** The messages and the files of others that it passes on. */
async function sharedIn(
  { attachments, files, user }: SlackMessage,
  { nameOf }: Reader,
): Promise<Said | undefined> {
  const messages = (attachments ?? []).filter(
    ({ is_share, is_msg_unfurl, text }) => text && (is_share || is_msg_unfurl),
  );
  const theirs = (files ?? []).filter((file) => isAnothers(file, user));
  if (messages.length + theirs.length === 0) return undefined;
  const names = await Promise.all([
    ...messages.map(({ author_name }) => author_name || "Somebody"),
    ...theirs.map((file) => nameOf(file.user ?? "")),
  ]);
  return {
    name: [...new Set(names)].join(", "),
    text: withFileNames(await readMrkdwn(messages.map(({ text }) => text).join("\n\n"), nameOf), theirs),
  };
}

export async function readMessage(
  message: SlackMessage,
  { chat, direct }: { chat: string; direct: boolean },
  reader: Reader,
): Promise<HeardMessage | undefined> {
  const user = addresser(message, direct, reader.self);
  if (!user) return undefined;
  const { ts, thread_ts, files } = message;
  const [name, text, quoted] = await Promise.all([
    reader.nameOf(user),
    readMrkdwn(withoutMention(message.text ?? "", reader.self.id), reader.nameOf),
    sharedIn(message, reader),
  ]);
  const inThread = Boolean(thread_ts) && thread_ts !== ts;
  return {
    type: "message",
    key: `${chat}:${ts}`,
    id: ts,
    from: { id: user, name },
    place: {
      chat,
      thread: direct && !inThread ? undefined : (thread_ts ?? ts),
      replyTo: ts,
      ticket: !direct && readCommand(text) ? user : undefined,
    },
    direct,
    inThread,
    text,
    quoted,
    files: (files ?? []).map((file) => ({
      ref: file.id,
      name: file.name || file.id,
      mediaType: file.mimetype || undefined,
      size: file.size ?? undefined,
      voice: file.subtype === "slack_audio" && !isAnothers(file, user),
    })),
  };
}
