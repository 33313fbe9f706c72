import { eraseAuditContent } from "@/db/stores/audit";
import {
  findConversationSummary,
  listConversationSummaries,
  removeConversation,
  setTitle,
} from "@/db/stores/conversations";
import { findEntry, readBranch } from "@/db/stores/entries";
import { readTurnEvents } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import type { ConversationSummary, ConversationView } from "@/engine/turn/chat-message";
import type { Entry } from "@/engine/turn/entry";
import { toChatMessage } from "@/engine/turn/to-chat-message";
import { foldEvents } from "@/engine/turn/turn-event";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireConversation } from "./require-conversation";
import { stopTurn } from "./stop-turn";

export async function listConversations(
  user: UserRuntime,
  { before, limit = 50 }: { before?: string; limit?: number } = {},
): Promise<ConversationSummary[]> {
  const rows = await listConversationSummaries(user, {
    before: before ? new Date(before) : undefined,
    limit,
  });
  return rows.map((row) => ({ ...row, updatedAt: row.updatedAt.toISOString() }));
}

/** An answer whose turn is open lives in that turn's journal. */
async function withJournal(user: UserRuntime, conversationId: string, entry: Entry): Promise<Entry> {
  if (entry.role === "user" || entry.outcome) return entry;
  const { events } = await readTurnEvents(user, entry.id);
  if (events.length > 0) return { ...entry, parts: foldEvents(events) };
  // The journal is also empty once the turn has ended.
  return (await findEntry(user, conversationId, entry.id)) ?? entry;
}

/** The last `limit` messages before the message `before`; by default, the whole active branch. */
export async function readConversation(
  user: UserRuntime,
  id: string,
  { before, limit }: { before?: string; limit?: number } = {},
): Promise<ConversationView> {
  // Status first: a turn that ends between the two reads must not leave "idle" beside half an answer.
  const summary = await findConversationSummary(user, id);
  if (!summary) throw notFound("conversation");
  // The walk starts at `before`, which the reader already has.
  const branch = await readBranch(user, id, { from: before, limit: limit && before ? limit + 1 : limit });
  const page = before ? branch.entries.slice(0, -1) : branch.entries;
  const entries = await Promise.all(page.map((entry) => withJournal(user, id, entry)));
  const { title, status } = summary;
  return { id, title, status, messages: entries.map(toChatMessage), hasEarlier: branch.hasEarlier };
}

export async function renameConversation(user: UserRuntime, id: string, title: string): Promise<void> {
  await user.change(async (change) => {
    await requireConversation(change, id);
    setTitle(change, id, title);
    change.audit(decision("conversation.renamed", { conversationId: id, content: { title } }));
  });
}

/** Its words go from the audit chain too. The events stay, and still verify. */
export async function deleteConversation(user: UserRuntime, id: string): Promise<void> {
  await stopTurn(user, id);
  await user.change((change) => {
    removeConversation(change, id);
    eraseAuditContent(change, id);
    change.audit(decision("conversation.deleted", { conversationId: id }));
  });
}
