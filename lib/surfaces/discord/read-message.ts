import { MessageType } from "discord-api-types/v10";
import { z } from "zod";
import type { HeardFile, HeardMessage } from "@/engine/surfaces/message";
import { mentionOf, withFileNames, withoutMention } from "../wire/reading";
import { isThread } from "./directory";

/** Ids go into the paths of calls. */
export const snowflake = z.string().regex(/^\d{1,20}$/);

export const discordUser = z.object({
  id: snowflake,
  username: z.string(),
  global_name: z.string().nullish(),
  bot: z.boolean().optional(),
});
export const nameOf = ({ global_name, username }: z.infer<typeof discordUser>) => global_name || username;

export const attachment = z
  .object({
    url: z.string(),
    filename: z.string(),
    content_type: z.string().optional(),
    size: z.number(),
    waveform: z.string().optional(),
  })
  .transform(
    ({ url, filename, content_type, size, waveform }): HeardFile => ({
      ref: url,
      name: filename,
      mediaType: content_type,
      size,
      voice: waveform !== undefined,
    }),
  );

const body = z.object({
  content: z.string(),
  mentions: z.array(discordUser).default([]),
  attachments: z.array(attachment).default([]),
});
const authored = body.extend({ id: snowflake, author: discordUser });

export const discordMessage = authored.extend({
  type: z.number(),
  channel_id: snowflake,
  channel_type: z.number().optional(),
  guild_id: snowflake.optional(),
  mention_roles: z.array(snowflake).default([]),
  /** Only a message in a thread has one. */
  position: z.number().optional(),
  webhook_id: z.string().optional(),
  edited_timestamp: z.string().nullish(),
  referenced_message: authored.nullish(),
  message_snapshots: z.array(z.object({ message: body })).default([]),
  interaction_metadata: z.object({ id: snowflake, user: discordUser }).optional(),
});
export type DiscordMessage = z.infer<typeof discordMessage>;

/** With names for the ids of people and emoji. */
export const textOf = ({ content, mentions }: Pick<DiscordMessage, "content" | "mentions">): string =>
  content.replace(/<a?(:\w+:)\d+>/g, "$1").replace(/<@!?(\d+)>/g, (whole, id) => {
    const user = mentions.find((one) => one.id === id);
    return user ? mentionOf(nameOf(user)) : whole;
  });

/** The others are Discord's own notices, such as that a message was pinned. */
export const isSpoken = ({ type }: DiscordMessage) =>
  type === MessageType.Default || type === MessageType.Reply;

export function isAddressed(message: DiscordMessage, botId: string): boolean {
  const { author, webhook_id, guild_id, mentions, referenced_message } = message;
  if (author.bot || webhook_id || !isSpoken(message)) return false;
  return !guild_id || referenced_message?.author.id === botId || mentions.some(({ id }) => id === botId);
}

/** What it forwards, or replies to. The bot's own files are not fetched back. */
function passedOnIn(
  { referenced_message: replied, message_snapshots: [forward] }: DiscordMessage,
  botId: string,
) {
  const other = forward?.message ?? replied;
  if (!other) return { files: [] };
  const author = forward ? undefined : replied?.author;
  const text = withFileNames(textOf(other), other.attachments);
  return {
    quoted: text ? { name: author ? nameOf(author) : "A forwarded message", text } : undefined,
    // What a voice note says is taken as its sender's words.
    files: author?.id === botId ? [] : other.attachments.map((file) => ({ ...file, voice: false })),
  };
}

export function readMessage(message: DiscordMessage, botId: string): HeardMessage {
  const { id, author, channel_id, channel_type, guild_id, position } = message;
  const { quoted, files } = passedOnIn(message, botId);
  return {
    type: "message",
    key: id,
    id,
    from: { id: author.id, name: nameOf(author) },
    place: { chat: channel_id, replyTo: guild_id ? id : undefined },
    direct: !guild_id,
    inThread: channel_type === undefined ? position !== undefined : isThread(channel_type),
    text: textOf({ ...message, content: withoutMention(message.content, botId) }),
    files: [...message.attachments, ...files],
    quoted,
  };
}

/** It has no words, file or forward: a sticker, a poll, or words that Discord keeps from the bot. */
export const isBlank = ({ content, attachments, message_snapshots }: DiscordMessage) =>
  !content && attachments.length === 0 && message_snapshots.length === 0;
