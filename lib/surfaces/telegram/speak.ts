import { InputFile } from "grammy";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { Outgoing, Place } from "@/engine/surfaces/message";
import { clipLine } from "@/engine/text/clip";
import type { Bot } from "../bot";
import { despite } from "../wire/faults";
import { TRANSFER_MS } from "../wire/own-hosts";
import { type AskTelegram, isRefusal, Refusal } from "./api";

const PHOTO = { types: ["image/jpeg", "image/png", "image/webp"], bytes: 10 * 1024 ** 2 };
const NOTICE_LENGTH = 200;

const chatOf = ({ chat }: Place) => ({ chat_id: /^-?\d{1,15}$/.test(chat) ? Number(chat) : chat });
const topicOf = (place: Place) => ({
  ...chatOf(place),
  message_thread_id: place.thread ? Number(place.thread) : undefined,
});
const destinationOf = (place: Place) => ({
  ...topicOf(place),
  reply_parameters: place.replyTo
    ? { message_id: Number(place.replyTo), allow_sending_without_reply: true }
    : undefined,
});

function bodyOf({ text, plain, buttons = [] }: Outgoing, asHtml: boolean) {
  const keys = buttons.map(({ label, data, style }) => ({ text: label, callback_data: data, style }));
  return {
    ...(asHtml ? { text, parse_mode: "HTML" as const } : { text: plain }),
    link_preview_options: { is_disabled: true },
    // Side by side, a phone cuts long labels short.
    reply_markup: keys.length
      ? { inline_keyboard: keys.length > 2 ? keys.map((key) => [key]) : [keys] }
      : undefined,
  };
}

const orPlain = <Result>(message: Outgoing, call: (body: ReturnType<typeof bodyOf>) => Promise<Result>) =>
  call(bodyOf(message, true)).catch((error) => {
    if (isRefusal(error, /parse|entit|\burl\b/i)) return call(bodyOf(message, false));
    throw error;
  });

type Speech = Pick<Bot, "send" | "edit" | "remove" | "sendFile" | "showTyping" | "answerPress">;

export function telegramSpeech(ask: AskTelegram): Speech {
  return {
    async send(place, message) {
      const sent = await orPlain(message, (body) => ask("sendMessage", { ...destinationOf(place), ...body }));
      return String(sent?.message_id ?? "");
    },
    async edit(place, id, message) {
      const target = { ...chatOf(place), message_id: Number(id) };
      await orPlain(message, (body) => ask("editMessageText", { ...target, ...body })).catch((error) => {
        if (isRefusal(error, /not modified/i)) return;
        // A server that cannot edit at all gets the text as a new message too.
        const isGone =
          isRefusal(error, /to edit not found|can't be edited|MESSAGE_ID_INVALID/i) || error.status === 404;
        throw isGone ? new SurfaceFault("gone", "The message can no longer be edited.") : error;
      });
    },
    async remove(place, id) {
      await ask("deleteMessage", { ...chatOf(place), message_id: Number(id) }).catch(despite("refused"));
    },
    async sendFile(place, { name, mediaType, bytes }) {
      // The SDK writes the name into a header without quotes.
      const file = () => new InputFile(bytes, name.replace(/[\p{Cc}";\\]/gu, "_"));
      const slowly = { ms: TRANSFER_MS };
      if (PHOTO.types.includes(mediaType) && bytes.length <= PHOTO.bytes) {
        try {
          await ask("sendPhoto", { ...destinationOf(place), photo: file() }, slowly);
          return;
        } catch (error) {
          // Such as one that is very long and narrow.
          if (!(error instanceof Refusal) || error.status === 403) throw error;
        }
      }
      await ask("sendDocument", { ...destinationOf(place), document: file() }, slowly);
    },
    async showTyping(place, on) {
      // It ends by itself.
      if (on) await ask("sendChatAction", { ...topicOf(place), action: "typing" }).catch(despite("refused"));
    },
    async answerPress({ ticket = "" }, text) {
      await ask("answerCallbackQuery", { callback_query_id: ticket, text: clipLine(text, NOTICE_LENGTH) });
    },
  };
}
