import { GatewayDispatchEvents } from "discord-api-types/v10";
import { incident, type Reading } from "../wire/reading";
import { discordMessage, isAddressed, isBlank, readMessage } from "./read-message";

const KNOWN = new Set<string>(Object.values(GatewayDispatchEvents));

/** A gateway event that is not an interaction. */
export function readDispatch(name: string, payload: unknown, botId: string): Reading {
  const isEdit = name === GatewayDispatchEvents.MessageUpdate;
  if (!isEdit && name !== GatewayDispatchEvents.MessageCreate)
    return KNOWN.has(name) ? undefined : incident("unknown_update", name);
  const { data: message } = discordMessage.safeParse(payload);
  if (!message) return isEdit ? undefined : incident("unreadable", name);
  if (!isAddressed(message, botId)) return undefined;
  // A preview or a pin updates a message too.
  if (isEdit) return message.edited_timestamp ? incident("edited") : undefined;
  if (!isBlank(message)) return readMessage(message, botId);
  return incident(
    "unreadable",
    message.guild_id
      ? "A reply without words. With its mention off, it needs the Message Content Intent."
      : "A message without words or files",
  );
}
