import type { Change, Scope } from "@/db/scope";
import { eraseAuditContent } from "@/db/stores/audit";
import { readForks } from "@/db/stores/branches";
import {
  findConversationSummary,
  listConversationSummaries,
  removeConversation,
  setTitle,
} from "@/db/stores/conversations";
import { findEntry, readBranch } from "@/db/stores/entries";
import { readRatings } from "@/db/stores/ratings";
import { removeRunsIn } from "@/db/stores/runs";
import { findSummary } from "@/db/stores/summaries";
import { readTurnEvents } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import { viewPins } from "@/engine/pins/pins";
import { viewRoom } from "@/engine/resolver/place";
import type { ConversationSummary, ConversationView } from "@/engine/turn/chat-message";
import type { Entry, Summary } from "@/engine/turn/entry";
import { toChatMessage } from "@/engine/turn/to-chat-message";
import { foldEvents } from "@/engine/turn/turn-event";
import { cancelRunsIn } from "@/lib/jobs/runs";
import { forgetAll } from "@/lib/memory/forgetters";
import { requireProject } from "@/lib/projects/projects";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireConversation } from "./require-conversation";
import { stopTurn } from "./stop-turn";

export async function listConversations(
  user: UserRuntime,
  {
    before,
    projectId,
    title,
    limit = 50,
  }: { before?: string; projectId?: string; title?: string; limit?: number } = {},
): Promise<ConversationSummary[]> {
  if (projectId) await requireProject(user, projectId);
  const [time, id = ""] = before?.split("~") ?? [];
  const rows = await listConversationSummaries(user, {
    before: time ? { time, id } : undefined,
    projectId,
    words: title?.split(/\s+/),
    limit,
  });
  return rows.map(({ exactTime, room, ...row }) => ({
    ...row,
    ...(room && { room: viewRoom(room) }),
    updatedAt: row.updatedAt.toISOString(),
    cursor: `${exactTime}~${row.id}`,
  }));
}

/** An answer whose turn is open lives in that turn's journal. */
export async function withJournal(user: Scope, conversationId: string, entry: Entry): Promise<Entry> {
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
  // The walk starts at `before`, which the reader already has, and ends at the parent of the page's first.
  const branch = await readBranch(user, id, { from: before, limit: limit && limit + (before ? 2 : 1) });
  const walked = before ? branch.entries.slice(0, -1) : branch.entries;
  const page = limit ? walked.slice(-limit) : walked;
  const [ratings, forks, ...entries] = await Promise.all([
    readRatings(user, id),
    readForks(
      user,
      id,
      walked.map((entry) => entry.id),
    ),
    ...page.map((entry) => withJournal(user, id, entry)),
  ]);

  const { title, status, projectId, pins, holdsBack } = summary;
  const siblingsOf = new Map(forks.flatMap((fork) => fork.map((each) => [each, fork])));
  const lastAnswer = entries.findLastIndex(({ role }) => role === "assistant");
  const messages = entries.map(toChatMessage).map((message, at) => {
    const siblings = siblingsOf.get(message.id);
    const waiting = (holdsBack && !before && at > lastAnswer) || undefined;
    const rating = ratings.get(message.id);
    return siblings || waiting || rating
      ? { ...message, metadata: { ...message.metadata, siblings, waiting, rating } }
      : message;
  });
  const hasEarlier = page.length < walked.length;
  return {
    id,
    title,
    status,
    messages,
    hasEarlier,
    pins: viewPins(pins),
    projectId,
    private: summary.private,
    ...(summary.room && { room: viewRoom(summary.room) }),
    presetId: summary.presetId ?? undefined,
    repo: summary.repo ?? undefined,
    outside: summary.outside || undefined,
  };
}

export async function readSummary(user: UserRuntime, id: string): Promise<Summary | null> {
  const [, summary] = await Promise.all([requireConversation(user, id), findSummary(user, id)]);
  return summary ?? null;
}

export async function renameConversation(user: UserRuntime, id: string, title: string): Promise<void> {
  await user.change(async (change) => {
    await requireConversation(change, id);
    setTitle(change, id, title);
    change.audit(decision("conversation.renamed", { conversationId: id, content: { title } }));
  });
}

/** Nothing may be at work in it. Its words go from the audit chain too. The events stay, and still verify. */
export async function eraseConversation(change: Change, id: string): Promise<void> {
  await forgetAll(change, [{ conversationId: id }]);
  removeRunsIn(change, id);
  removeConversation(change, id);
  eraseAuditContent(change, id);
}

export async function deleteConversation(user: UserRuntime, id: string): Promise<void> {
  await stopTurn(user, id);
  await cancelRunsIn(user, id);
  await user.change(async (change) => {
    await eraseConversation(change, id);
    change.audit(decision("conversation.deleted", { conversationId: id }));
  });
}
