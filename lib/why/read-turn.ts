import type { Scope } from "@/db/scope";
import { findEntry, readBranch } from "@/db/stores/entries";
import { listEventsNaming, listTurnCallIds } from "@/db/stores/turn-record";
import { findTurn } from "@/db/stores/turns";
import { notFound } from "@/engine/errors";
import { buildTimeline, type TurnRecord } from "@/engine/why/build-timeline";
import type { Timeline } from "@/engine/why/timeline";
import { linksOfTurn } from "@/engine/why/turn-events";
import { timelineWithoutSecrets } from "@/engine/why/without-secrets";
import { withJournal } from "@/lib/chat/conversations";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { AnswerRef } from "./schemas";

const FIRST_PAGE = 4;

/** The user's messages that end at `from`: several may have piled up. */
async function readQuestion(scope: Scope, conversationId: string, from: string, limit = FIRST_PAGE) {
  const { entries, hasEarlier } = await readBranch(scope, conversationId, { from, limit });
  const answered = entries.findLastIndex(({ role }) => role === "assistant");
  if (answered < 0 && hasEarlier) return readQuestion(scope, conversationId, from, limit * 4);
  return entries.slice(answered + 1).filter((entry) => entry.role === "user");
}

export async function requireAnswer(scope: Scope, { id, answerId }: AnswerRef) {
  const entry = await findEntry(scope, id, answerId);
  if (entry?.role !== "assistant") throw notFound("answer");
  return entry;
}

/** An answer on any branch, with its question and its events. */
export async function readTurn(scope: Scope, ref: AnswerRef): Promise<TurnRecord> {
  const { id: conversationId, answerId } = ref;
  const stored = await requireAnswer(scope, ref);
  const [answer, turn, question, ledgerIds] = await Promise.all([
    withJournal(scope, conversationId, stored),
    findTurn(scope, answerId),
    stored.parentId ? readQuestion(scope, conversationId, stored.parentId) : [],
    listTurnCallIds(scope, answerId),
  ]);
  const ids = [answerId, ...question.map(({ id }) => id), ...ledgerIds];
  const named = await listEventsNaming(scope, conversationId, ids);
  return {
    conversationId,
    question,
    answer: answer.role === "assistant" ? answer : stored,
    waiting: turn?.status === "waiting",
    storedAt: stored.createdAt.toISOString(),
    links: linksOfTurn(named, { conversationId, answerId, question, ledgerIds }),
  };
}

export async function readTimeline(user: UserRuntime, ref: AnswerRef): Promise<Timeline> {
  const [turn, { redact }] = await Promise.all([readTurn(user, ref), resolveSlots(user.runtime, user)]);
  return timelineWithoutSecrets(buildTimeline(turn), redact);
}
