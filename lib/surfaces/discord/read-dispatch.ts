import { GatewayDispatchEvents } from "discord-api-types/v10";
import { incident, type Reading } from "../wire/reading";
import type { Directory } from "./directory";
import { type DiscordMessage, discordMessage, isAddressed, isBlank, readMessage } from "./read-message";

export interface Reader {
  botId: string;
  directory: Directory;
}

const KNOWN = new Set<string>(Object.values(GatewayDispatchEvents));

/** Discord's list of names offers the bot's role beside the bot, and people pick either. */
async function withRoleAsBot(message: DiscordMessage, { botId, directory }: Reader): Promise<DiscordMessage> {
  const { guild_id, mention_roles, mentions, content } = message;
  if (!guild_id || mention_roles.length === 0) return message;
  const role = await directory.roleOf(botId, guild_id).catch(() => undefined);
  if (!role || !mention_roles.includes(role)) return message;
  return {
    ...message,
    content: content.replaceAll(`<@&${role}>`, `<@${botId}>`),
    mentions: [...mentions, { id: botId, username: botId }],
  };
}

/** A gateway event that is not an interaction. This never rejects. */
export async function readDispatch(name: string, payload: unknown, reader: Reader): Promise<Reading> {
  const { botId } = reader;
  const isEdit = name === GatewayDispatchEvents.MessageUpdate;
  if (!isEdit && name !== GatewayDispatchEvents.MessageCreate)
    return KNOWN.has(name) ? undefined : incident("unknown_update", name);
  const { data } = discordMessage.safeParse(payload);
  if (!data) return isEdit ? undefined : incident("unreadable", name);
  const message = await withRoleAsBot(data, reader);
  if (!isAddressed(message, botId)) return undefined;
  // A preview or a pin updates a message too.
  if (isEdit) return message.edited_timestamp ? incident("edited") : undefined;
  if (!isBlank(message)) return readMessage(message, botId);
  return incident(
    "unreadable",
    message.guild_id
      ? "No words. A reply with its mention off, or a role's mention, needs the Message Content Intent."
      : "A message without words or files",
  );
}
