import {
  type APIInteractionResponse,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
} from "discord-api-types/v10";
import { z } from "zod";
import { readCommand } from "@/engine/surfaces/command";
import type { HeardFile } from "@/engine/surfaces/message";
import { sliceWhole } from "@/engine/text/clip";
import { incident, type Reading } from "../wire/reading";
import { ASK } from "./commands";
import { isThread } from "./directory";
import { attachment, discordUser, nameOf, snowflake } from "./read-message";
import { LONGEST_MESSAGE, QUIET } from "./speak";

const interaction = z.object({
  id: snowflake,
  token: z.string(),
  channel: z.object({ id: snowflake, type: z.number() }),
  guild_id: snowflake.optional(),
  user: discordUser.optional(),
  member: z.object({ user: discordUser }).optional(),
  data: z.object({
    custom_id: z.string().optional(),
    name: z.string().optional(),
    options: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
    resolved: z.object({ attachments: z.record(z.string(), attachment).optional() }).optional(),
  }),
});

export interface Interaction {
  reading: Reading;
  /** What Discord must be told within 3 s. */
  reply?: { id: string; token: string; body: APIInteractionResponse };
}

const THINKING: APIInteractionResponse = {
  type: InteractionResponseType.DeferredChannelMessageWithSource,
  data: { flags: MessageFlags.Ephemeral },
};

/** Discord shows nobody what was typed into a command, so the question is put above its answer. */
function echoOf(text: string, files: HeardFile[]): APIInteractionResponse {
  const content = `>>> ${[text, ...files.map(({ name }) => `📎 ${name}`)].join("\n").trim() || "…"}`;
  return {
    type: InteractionResponseType.ChannelMessageWithSource,
    data: { content: sliceWhole(content, 0, LONGEST_MESSAGE), ...QUIET },
  };
}

export function readInteraction(payload: unknown): Interaction {
  const type = z.object({ type: z.number() }).safeParse(payload).data?.type;
  if (type === undefined) return { reading: incident("unreadable") };
  if (type !== InteractionType.ApplicationCommand && type !== InteractionType.MessageComponent)
    return { reading: incident("unknown_update", `An interaction of type ${type}`) };
  const { data: sent } = interaction.safeParse(payload);
  const user = sent?.member?.user ?? sent?.user;
  if (!sent || !user) return { reading: incident("unreadable", "An interaction") };

  const { id, token, channel, guild_id, data } = sent;
  const event = {
    key: id,
    from: { id: user.id, name: nameOf(user) },
    place: { chat: channel.id, ticket: token },
  };
  const reply = { id, token, body: THINKING };
  if (data.custom_id) return { reply, reading: { ...event, type: "press", data: data.custom_id } };

  const words = data.options.find(({ name }) => name !== "file")?.value.trim() ?? "";
  const files = Object.values(data.resolved?.attachments ?? {});
  const text = data.name === ASK ? words : `/${data.name} ${words}`.trim();
  const message = { ...event, type: "message", direct: !guild_id, text, files } as const;
  // A command inside /ask is not echoed either, since it may hold a link code.
  if (readCommand(text)) return { reply, reading: message };
  if (data.name !== ASK) return { reply, reading: { ...message, text: "/help" } };
  return {
    reply: { ...reply, body: echoOf(text, files) },
    reading: { ...message, id, place: { chat: channel.id }, inThread: isThread(channel.type) },
  };
}
