import type { FileUIPart } from "ai";
import type { ChatMessage } from "@/engine/turn/chat-message";

interface Content {
  text: string;
  files: FileUIPart[];
}

/** A draft that was sent under a message id. */
export interface Outgoing extends Content {
  id: string;
}

export interface Draft extends Content {
  /** Out of the composer, but kept until the server has them. */
  sending: Outgoing[];
  /** A send that failed and may yet have arrived. Sent again unchanged, it keeps its id and is not doubled. */
  returned?: Outgoing;
}

export const EMPTY_DRAFT: Draft = { text: "", files: [], sending: [] };

export const draftKey = (userId: string, conversationId = "new") => `a0p:draft:${userId}:${conversationId}`;

export const isBlank = ({ text, files }: Content) => text.trim() === "" && files.length === 0;

export function beginSend(draft: Draft, freshId: string): [Draft, Outgoing] {
  const { text, files, returned } = draft;
  const urls = (content: Content) => content.files.map(({ url }) => url).join();
  const unchanged = returned?.text === text && urls(returned) === urls(draft);
  const outgoing = { id: unchanged ? returned.id : freshId, text, files };
  return [{ ...EMPTY_DRAFT, sending: [...draft.sending, outgoing] }, outgoing];
}

/** What was not delivered goes back in the composer, ahead of anything typed since. */
export function endSend(draft: Draft, outgoing: Outgoing, delivered: boolean): Draft {
  const sending = draft.sending.filter(({ id }) => id !== outgoing.id);
  if (delivered) return { ...draft, sending };
  return {
    text: [outgoing.text, draft.text].filter(Boolean).join("\n\n"),
    files: [...outgoing.files, ...draft.files],
    sending,
    returned: outgoing,
  };
}

export function toMessage({ id, text, files }: Outgoing): ChatMessage {
  const words = text.trim() ? [{ type: "text" as const, text: text.trimEnd() }] : [];
  return { id, role: "user", parts: [...files, ...words] };
}

export function serializeDraft(draft: Draft): string | null {
  return isBlank(draft) && draft.sending.length === 0 ? null : JSON.stringify(draft);
}

/** A saved draft, with sends that a reload cut short settled by whether they `arrived`. */
export function restoreDraft(saved: string | null, arrived: (messageId: string) => boolean): Draft {
  try {
    const draft = JSON.parse(saved ?? "") as Draft;
    if (typeof draft.text !== "string" || !Array.isArray(draft.files)) return EMPTY_DRAFT;
    return draft.sending.reduceRight(
      (rest, outgoing) => endSend(rest, outgoing, arrived(outgoing.id)),
      draft,
    );
  } catch {
    return EMPTY_DRAFT;
  }
}
