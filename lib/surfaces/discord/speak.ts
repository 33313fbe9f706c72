import { setTimeout } from "node:timers/promises";
import type { RequestData } from "@discordjs/rest";
import { type APIMessage, ButtonStyle, ComponentType, MessageFlags, Routes } from "discord-api-types/v10";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Outgoing, Place } from "@/engine/surfaces/message";
import { sliceWhole } from "@/engine/text/clip";
import type { Bot } from "../bot";
import { despite } from "../wire/faults";
import type { AskDiscord } from "./api";
import type { Directory } from "./directory";

export const LONGEST_MESSAGE = 2000;

/** Pings nobody and fetches no link. An edit needs it again. */
export const QUIET = { allowed_mentions: { parse: [] }, flags: MessageFlags.SuppressEmbeds };

const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger };
const BUTTONS_IN_A_ROW = 5;

/** An answer can be ready before Discord has had the first reply to its interaction, which it waits 3 s for. */
const PATIENCE_MS = [30, 100, 300, 1000, 1500];

function bodyOf({ text, buttons = [] }: Pick<Outgoing, "text" | "buttons">) {
  const all = buttons.map(({ label, data, style }) => ({
    type: ComponentType.Button,
    style: style ? STYLES[style] : ButtonStyle.Secondary,
    label,
    custom_id: data,
  }));
  const components = [];
  while (all.length > 0)
    components.push({ type: ComponentType.ActionRow, components: all.splice(0, BUTTONS_IN_A_ROW) });
  return { content: text, components, ...QUIET };
}
type Body = ReturnType<typeof bodyOf>;

type Speech = Pick<Bot, "send" | "edit" | "remove" | "sendFile" | "showTyping" | "answerPress">;

export function discordSpeech(ask: AskDiscord, directory: Directory): Speech {
  function post({ chat, replyTo }: Place, body: object, nonce?: string, files?: RequestData["files"]) {
    const message_reference = replyTo && { message_id: replyTo, fail_if_not_exists: false };
    const once = nonce && { nonce, enforce_nonce: true };
    return ask<APIMessage>((rest) =>
      rest.post(Routes.channelMessages(chat), { body: { ...body, message_reference, ...once }, files }),
    );
  }

  const edit = (chat: string, id: string, body: Body) =>
    ask((rest) => rest.patch(Routes.channelMessage(chat, id), { body }));

  /** The first answer takes the place of "thinking", and later ones follow it. Undefined if the ticket has lapsed. */
  async function whisper(ticket: string, body: Body): Promise<APIMessage | undefined> {
    const { id } = await directory.application();
    const original = Routes.webhookMessage(id, ticket);
    const look = () => ask<APIMessage>((rest) => rest.get(original, { auth: false })).catch(despite("gone"));
    let first = await look();
    for (const ms of PATIENCE_MS) first ??= await setTimeout(ms).then(look);
    if (!first) return undefined;
    if ((first.flags ?? 0) & MessageFlags.Loading)
      return ask((rest) => rest.patch(original, { body, auth: false }));
    const flags = body.flags | MessageFlags.Ephemeral;
    return ask((rest) => rest.post(Routes.webhook(id, ticket), { body: { ...body, flags }, auth: false }));
  }

  async function say(place: Place, body: Body, nonce?: string): Promise<string> {
    if (place.ticket) {
      const told = await whisper(place.ticket, body).catch(despite("refused"));
      if (told) return told.id;
      if (!(await directory.isDirect(place.chat)))
        throw new SurfaceFault("refused", "Discord no longer lets a0p answer this to its sender alone.");
    }
    const { id, content } = await post(place, body, nonce);
    // For a nonce that it knows, Discord gives the earlier message, as it was then.
    if (content.trim() !== body.content.trim()) await edit(place.chat, id, body);
    return id;
  }

  return {
    send: (place, message, nonce) => say(place, bodyOf(message), nonce),
    async answerPress(place, text) {
      await say(place, bodyOf({ text: sliceWhole(text, 0, LONGEST_MESSAGE) }));
    },
    async edit({ chat }, id, message) {
      await edit(chat, id, bodyOf(message));
    },
    async remove({ chat }, id) {
      await ask((rest) => rest.delete(Routes.channelMessage(chat, id))).catch(despite("gone"));
    },
    async sendFile(place, { name, mediaType, bytes }, nonce) {
      await post(place, QUIET, nonce, [{ name, contentType: mediaType, data: bytes }]);
    },
    /** It ends by itself, with the next message or after ten seconds. */
    async showTyping({ chat }, on) {
      if (on) await ask((rest) => rest.post(Routes.channelTyping(chat)));
    },
  };
}
