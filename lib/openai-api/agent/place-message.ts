import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { listAnswersTo } from "@/db/stores/api-requests";
import { findOwnConversation, insertConversation, setPins } from "@/db/stores/conversations";
import { insertEntry } from "@/db/stores/entries";
import type { Pin } from "@/engine/pins/pins";
import { clipLine } from "@/engine/text/clip";
import type { Redactor } from "@/engine/text/redact";
import { type Entry, textOf } from "@/engine/turn/entry";
import type { IncomingMessage } from "@/lib/chat/chat-request";
import { pinRulesOf } from "@/lib/chat/pins";
import { toUserParts } from "@/lib/chat/user-parts";
import type { UserRuntime } from "@/lib/runtime/caller";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import { asksForApproval } from "./approval-words";
import { type History, type Speech, withoutBlanks, wordsOf } from "./history";

/** The conversation that a client's message goes into. */
export interface Place {
  conversationId: string;
  /** Runs in the message's commit. False if the conversation has moved on since it was chosen. */
  take(change: Change): Promise<boolean>;
}

export function toIncoming({ parts }: Speech): IncomingMessage {
  const named = parts.map((part) =>
    part.type === "file"
      ? { ...part, filename: part.filename ?? `image.${part.mediaType.split(/[/+]/)[1] ?? "bin"}` }
      : part,
  );
  return { id: randomUUID(), role: "user", parts: named };
}

/** A conversation whose last answer is the one that the client was told, after the same history. */
export async function continuedPlace(user: UserRuntime, { previous }: History): Promise<Place | undefined> {
  if (!previous) return undefined;
  const told = withoutBlanks(previous.answer);
  const match = (await listAnswersTo(user, previous.digest)).find(({ conversationId, parts, outcome }) => {
    if (asksForApproval(previous.answer, conversationId)) return true;
    const stored = withoutBlanks(textOf(parts));
    // A client that went away, or whose stream failed, has heard only the start.
    return outcome === "stopped" || outcome === "failed"
      ? stored.startsWith(told)
      : outcome && stored === told;
  });
  return (
    match && {
      conversationId: match.conversationId,
      take: async (change) => (await findOwnConversation(change, match.conversationId))?.headId === match.id,
    }
  );
}

async function toEntry(user: UserRuntime, speech: Speech, redact: Redactor): Promise<Entry> {
  const id = randomUUID();
  if (speech.role === "assistant")
    return {
      id,
      role: "assistant",
      parts: [{ type: "text", text: redact(wordsOf(speech)) }],
      outcome: "done",
    };
  const parts = await toUserParts(user, toIncoming(speech));
  return {
    id,
    role: "user",
    parts: parts.map((part) => (part.type === "text" ? { ...part, text: redact(part.text) } : part)),
  };
}

/** A new conversation that holds the client's earlier messages, with the rules that they set. */
export async function newPlace(
  user: UserRuntime,
  { earlier, asked }: History,
  redact: Redactor,
): Promise<Place> {
  const conversationId = randomUUID();
  const entries: Entry[] = [];
  for (const speech of earlier) {
    const entry = await toEntry(user, speech, redact);
    if (entry.parts.length > 0) entries.push(entry);
  }
  const opening = [...earlier, asked].find((speech) => speech.role === "user" && wordsOf(speech).trim());
  const title = opening ? clipLine(redact(wordsOf(opening)), TITLE_CHARS) : "Files";
  return {
    conversationId,
    async take(change) {
      insertConversation(change, { id: conversationId, title, headId: entries.at(-1)?.id ?? "" });
      for (const [at, entry] of entries.entries())
        insertEntry(change, { ...entry, conversationId, parentId: entries[at - 1]?.id ?? null });
      let pins: Pin[] = [];
      for (const [at, entry] of entries.entries()) {
        const answer = { id: entries[at + 1]?.id ?? entry.id, conversationId };
        if (entry.role === "user") ({ pins } = pinRulesOf(change, answer, entry, pins));
      }
      if (pins.length > 0) setPins(change, conversationId, pins);
      return true;
    },
  };
}
