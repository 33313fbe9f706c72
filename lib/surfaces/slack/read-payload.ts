import { z } from "zod";
import { readCommand } from "@/engine/surfaces/command";
import { OWN_COMMAND } from "@/engine/surfaces/slack-manifest";
import { incident, type Reading } from "../wire/reading";
import { addresser, type Reader, readMessage, slackMessage } from "./read-message";
import { readMrkdwn } from "./read-mrkdwn";

const typed = z.looseObject({ type: z.string() });
const callback = typed.extend({ event: typed.optional() });

const messageEvent = slackMessage.extend({
  channel: z.string(),
  message: slackMessage.extend({ edited: z.object({}).optional() }).optional(),
  previous_message: z.object({ text: z.string().nullish() }).nullish(),
});

const command = z.object({
  command: z.string(),
  text: z.string().default(""),
  user_id: z.string(),
  channel_id: z.string(),
  trigger_id: z.string(),
  response_url: z.string(),
});

const press = z.object({
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: z.object({ thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([z.object({ value: z.string() })], z.unknown()),
  trigger_id: z.string(),
  response_url: z.string(),
});

async function readEvent(payload: unknown, reader: Reader): Promise<Reading> {
  const { type, event } = callback.parse(payload);
  if (event?.type !== "message" && event?.type !== "app_mention")
    return incident("unknown_update", event?.type ?? type);
  const message = messageEvent.parse(event);
  const direct = message.channel.startsWith("D");
  const changed = message.subtype === "message_changed" ? message.message : undefined;
  if (!changed) return readMessage(message, { chat: message.channel, direct }, reader);
  // A preview or a new reply changes a message too.
  const reworded = changed.edited && changed.text !== message.previous_message?.text;
  return reworded && addresser(changed, direct, reader.self) ? incident("edited") : undefined;
}

async function readSlashCommand(payload: unknown, reader: Reader): Promise<Reading> {
  const sent = command.parse(payload);
  const [name, direct, words] = await Promise.all([
    reader.nameOf(sent.user_id),
    reader.isDirect(sent.channel_id, sent.user_id),
    readMrkdwn(sent.text.trim(), reader.nameOf),
  ]);
  const text = sent.command === OWN_COMMAND ? words.replace(/^\/?/, "/") : `${sent.command} ${words}`.trim();
  return {
    type: "message",
    key: sent.trigger_id,
    from: { id: sent.user_id, name },
    place: { chat: sent.channel_id, ticket: sent.response_url },
    direct,
    text: readCommand(text) ? text : "/help",
    files: [],
  };
}

async function readInteraction(payload: unknown, reader: Reader): Promise<Reading> {
  const { type } = typed.parse(payload);
  if (type !== "block_actions") return incident("unknown_update", type);
  const { user, channel, message, actions, trigger_id, response_url } = press.parse(payload);
  return {
    type: "press",
    key: trigger_id,
    from: { id: user.id, name: await reader.nameOf(user.id) },
    place: { chat: channel.id, thread: message?.thread_ts, ticket: response_url },
    data: actions[0].value,
  };
}

const READERS = new Map([
  ["events_api", readEvent],
  ["slash_commands", readSlashCommand],
  ["interactive", readInteraction],
]);

/** `kind` is as Socket Mode names it. This never rejects. */
export async function readPayload(kind: string, payload: unknown, reader: Reader): Promise<Reading> {
  const read = READERS.get(kind);
  return read
    ? read(payload, reader).catch(() => incident("unreadable", kind))
    : incident("unknown_update", kind);
}
