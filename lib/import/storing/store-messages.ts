import type { Change } from "@/db/scope";
import { findOwnConversation } from "@/db/stores/conversations";
import {
  growConversation,
  type ImportedEntry,
  insertImportedConversation,
  insertImportedEntries,
} from "@/db/stores/imported-conversations";
import { pinsOnBranch } from "@/engine/pins/pins";
import type { SearchableMessage } from "@/engine/search/item";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine, sliceWhole } from "@/engine/text/clip";
import type { Redactor } from "@/engine/text/redact";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import type { Plan, PlannedMessage } from "./plan-conversation";

const LONGEST_TITLE = 200;
const LONGEST_SOURCE_ID = 256;

/** Takes out secrets, and what PostgreSQL refuses. A NUL goes first, since it could hide a secret. */
export const scrubberOf =
  (redact: Redactor): Redactor =>
  (text) =>
    redact(cleanText(text.replaceAll("\0", "")));

function titleOf(
  { conversation: { title, format, messages } }: Plan,
  filename: string,
  scrub: Redactor,
): string {
  const given = title ?? (format === "text" ? filename.replace(/^.*\/|\.[^./]*$/g, "") : "");
  const opening = messages.find(({ role }) => role === "user") ?? messages[0];
  return (
    clipLine(scrub(given), LONGEST_TITLE) || clipLine(scrub(opening?.text ?? ""), TITLE_CHARS) || "Imported"
  );
}

function toEntry(plan: Plan, message: PlannedMessage, said: SearchableMessage): ImportedEntry {
  const { id, parentId, at, forgotten } = message;
  const { conversationId, role, sourceId, name, text, untrusted } = said;
  const entry = { conversationId, id, parentId, role, sourceId, name, forgotten, createdAt: new Date(at) };
  if (role === "user")
    return { ...entry, parts: [{ type: "text", text, untrusted: untrusted || undefined }] };
  const from = {
    type: "imported" as const,
    from: plan.conversation.format,
    untrusted: untrusted || undefined,
  };
  return { ...entry, parts: [from, { type: "text", text }], outcome: "done" };
}

/** Adds some of a plan's missing messages, and gives those to be searched. Undefined if the user has deleted it. */
export async function storeMessages(
  change: Change,
  plan: Plan,
  slice: readonly PlannedMessage[],
  { filename, scrub }: { filename: string; scrub: Redactor },
): Promise<SearchableMessage[] | undefined> {
  const { conversation, conversationId, messages } = plan;
  const marked = slice.some(({ untrusted }) => untrusted);
  const updatedAt = slice.reduce((latest, { at }) => Math.max(latest, at), conversation.updatedAt ?? 0);
  const last = slice.at(-1)?.digest ?? plan.first;
  const active = messages.slice(0, conversation.active);
  const headId = (slice.findLast(({ isActive }) => isActive) ?? active.at(-1))?.id ?? "";

  if (plan.exists) {
    const stored = await findOwnConversation(change, conversationId);
    if (!stored) return undefined;
    // A user who has gone on with it here stays on their own branch.
    const follows = messages.some(({ id }) => id === stored.headId);
    const values = {
      headId: follows ? headId : stored.headId,
      pins: follows ? pinsOnBranch(stored.pins, active) : stored.pins,
      marked: marked || stored.marked,
      updatedAt: new Date(Math.max(updatedAt, stored.updatedAt.getTime())),
    };
    growConversation(change, conversationId, values, { last });
  } else {
    const row = {
      id: conversationId,
      title: titleOf(plan, filename, scrub),
      headId,
      marked,
      outside: conversation.outside ?? false,
      private: conversation.private ?? false,
      createdAt: new Date(conversation.createdAt ?? slice[0]?.at ?? updatedAt),
      updatedAt: new Date(updatedAt),
    };
    insertImportedConversation(change, row, { format: conversation.format, first: plan.first, last });
  }

  const pairs = slice.map((message) => {
    const { id, role, text, name, sourceId, at, untrusted } = message;
    const words = scrub(text);
    const said: SearchableMessage = {
      ...{ conversationId, messageId: id, role, at, untrusted },
      // Providers refuse a message that is blank.
      text: words.trim() ? words : "\uFFFD",
      name: name && scrub(name),
      sourceId: sourceId && sliceWhole(scrub(sourceId), 0, LONGEST_SOURCE_ID),
    };
    return { said, entry: toEntry(plan, message, said) };
  });
  insertImportedEntries(
    change,
    pairs.map(({ entry }) => entry),
  );
  return pairs.filter(({ entry }) => !entry.forgotten).map(({ said }) => said);
}
