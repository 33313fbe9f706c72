import { randomUUID } from "node:crypto";
import { MANIFEST } from "./web-api";
import { BOT, onTheWire, TEAM } from "./workspace";

export const eventOf = (event) => ({
  type: "event_callback",
  team_id: TEAM.id,
  event_id: randomUUID(),
  event,
});

export const messageEventOf = (channel, message) =>
  eventOf({ ...onTheWire(message), channel: channel.id, channel_type: channel.name ? "channel" : "im" });

/** As Slack's own client sends what was typed. */
export function typedText(text: string, mention = false) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `${mention ? `<@${BOT.id}> ` : ""}${escaped.replace(/https?:\/\/\S+/g, "<$&>")}`;
}

function ticketed(workspace, ticket) {
  const id = randomUUID();
  workspace.tickets.set(id, { uses: 0, ...ticket });
  return { trigger_id: randomUUID(), response_url: `${workspace.url}/respond/${id}` };
}

/** Undefined unless the manifest has such a command. */
export function commandOf(workspace, channel, person, text: string) {
  const [, command, words] = /^(\S*)\s*(.*)$/s.exec(text.replace(/^\/help\b/, "/a0p"));
  if (!MANIFEST.features.slash_commands.some((one) => one.command === command)) return undefined;
  return {
    command,
    text: typedText(words),
    team_id: TEAM.id,
    user_id: person.id,
    channel_id: channel.id,
    channel_name: channel.name ?? "directmessage",
    ...ticketed(workspace, { channel, user: person.id }),
  };
}

export const pressOf = (workspace, channel, person, { message, label, told }) => ({
  type: "block_actions",
  user: { id: person.id },
  channel: { id: channel.id },
  message: onTheWire(message),
  actions: [message.values.get(label)],
  ...ticketed(workspace, { told }),
});
