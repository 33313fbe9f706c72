import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setAddress } from "@/db/stores/conversations";
import { saveChoices } from "@/db/stores/surface-choices";
import { queueLetter } from "@/db/stores/surface-outbox";
import { isAppError, messageOf } from "@/engine/errors";
import { refusalAloud } from "@/engine/resolver/in-room";
import { literal } from "@/engine/surfaces/format/literal";
import type { HeardMessage } from "@/engine/surfaces/message";
import { quoteOf, unreadIn } from "@/engine/surfaces/quote";
import { SURFACE_LIMITS } from "@/engine/surfaces/surface";
import { cleanText } from "@/engine/text/clean-text";
import { attachmentUrl } from "@/engine/turn/to-chat-message";
import { saveAttachments } from "@/lib/attachments/save-attachment";
import { readWebAddress } from "@/lib/auth/origin";
import { sendMessage } from "@/lib/chat/send-message";
import { countRequest } from "@/lib/http/admit";
import { transcribeAudio } from "@/lib/providers/transcribe-audio";
import { download } from "./download";
import { addressOf, receive, reply, settleWith, type UsersVisit } from "./visit";
import { findWhereabouts, type Whereabouts } from "./whereabouts";

type MessageVisit = UsersVisit<HeardMessage>;

async function readEarlier({ station, heard }: MessageVisit, { ongoing, readUpTo }: Whereabouts) {
  if (!heard.inThread || !station.bot.readThread) return [];
  try {
    const thread = await station.bot.readThread(heard, SURFACE_LIMITS.threadMessages);
    return ongoing && readUpTo ? unreadIn(thread, readUpTo) : thread;
  } catch (error) {
    station.note("no_thread", messageOf(error));
    return [{ name: "a0p", text: "The thread's earlier messages could not be read." }];
  }
}

/** What its voice notes say. */
async function listen({ station, user, heard }: MessageVisit, { slot }: Whereabouts) {
  const spoken = [];
  for (const file of heard.files.filter(({ voice }) => voice))
    spoken.push(await transcribeAudio(user, await buffer(download(station, file)), slot, station.signal));
  return spoken;
}

async function passOn(visit: MessageVisit): Promise<void> {
  const { station, user, heard } = visit;
  countRequest(user.runtime, user.userId);
  const where = await findWhereabouts(visit);
  const quote = quoteOf(await readEarlier(visit, where), heard.quoted);
  const spoken = await listen(visit, where);
  const files = heard.files
    .filter(({ voice }) => !voice)
    .map((file) => ({ filename: file.name, content: download(station, file) }));
  const attachments = files.length > 0 ? await saveAttachments(user, files) : [];
  const words = [heard.text, ...spoken.map(({ text }) => text)].filter((text) => text.trim()).join("\n\n");
  // A bare mention in a thread, or a forward, asks about what it points to.
  const text = words || (quote && attachments.length === 0 ? "See this." : "");
  const parts = [
    { type: "text" as const, text, mended: false },
    ...attachments.map(({ id }) => ({ type: "file" as const, url: attachmentUrl(id) })),
  ];

  const address = { ...addressOf(visit), place: { ...heard.place, ticket: undefined } };
  await sendMessage(
    user,
    {
      id: where.ongoing?.id ?? randomUUID(),
      message: { id: randomUUID(), role: "user", parts },
      slot: where.slot,
    },
    (change) => receive(change, visit),
    {
      bridged: true,
      surface: station.surface,
      room: where.room,
      quote: quote && { ...quote, text: cleanText(quote.text) },
      accepted(change, { id: turnId, conversationId }) {
        setAddress(change, conversationId, address);
        for (const { by, text } of spoken) reply(change, address, literal(`🎤 ${by} heard: ${text}`));
        queueLetter(change, address, { kind: "answer", conversationId, turnId, from: 0 });
        if (where.threadKey && heard.id) saveChoices(change, where.threadKey, { readUpTo: heard.id });
      },
    },
  );
}

/** Makes it a message of the user's conversation. Its answer is owed to the chat from the same commit on. */
export async function takeMessage(visit: MessageVisit): Promise<void> {
  try {
    await passOn(visit);
  } catch (error) {
    if (!isAppError(error) || visit.station.signal.aborted) throw error;
    const { message } = visit.heard.direct ? error : refusalAloud(error);
    const address = readWebAddress(visit.user.runtime.config.env, "AUTH_URL");
    const link = error.code === "payment_required" && address ? `\n${address.origin}/pricing` : "";
    await settleWith(visit, literal(`That message was not passed on. ${message}`) + link);
  }
}
