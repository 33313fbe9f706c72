import type { Scope } from "@/db/scope";
import { readBranch } from "@/db/stores/entries";
import { findProject } from "@/db/stores/projects";
import { notFound } from "@/engine/errors";
import { asAmended } from "@/engine/hooks/amend-history";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import type { Plan } from "@/engine/hub/plan";
import { rulesInForce } from "@/engine/pins/pins";
import { type AnswerPart, textOf } from "@/engine/turn/entry";
import { requireConversation, requireOwnWords } from "@/lib/chat/require-conversation";
import type { HubInput } from "./job";
import type { HubQuestion } from "./schemas";

type Background = Pick<Plan, "history" | "rules" | "marked"> & Pick<HubInput, "private" | "projectId">;

/** What a run takes over from the chat in which it begins. `answerSoFar` is that of the turn that asks, if one does. */
export async function readBackground(
  scope: Scope,
  { conversationId, projectId = null, ...question }: HubQuestion,
  answerSoFar: readonly AnswerPart[] = [],
): Promise<Background> {
  if (!conversationId) {
    if (projectId && !(await findProject(scope, projectId))) throw notFound("project");
    return { history: [], rules: [], marked: false, private: question.private ?? false, projectId };
  }
  const [conversation, { entries }] = await Promise.all([
    requireConversation(scope, conversationId),
    // The last may be an answer that has no words yet.
    readBranch(scope, conversationId, { limit: HUB_LIMITS.historyMessages + 1 }),
  ]);
  requireOwnWords(conversation);
  const { history, brief } = asAmended({
    history: entries,
    brief: { instructions: "", clientInstructions: "", pins: rulesInForce(conversation.pins) },
    journal: { parts: answerSoFar },
  });
  const messages = history
    .map(({ role, parts }) => ({ role, text: textOf(parts) }))
    .filter(({ text }) => text.trim());
  return {
    history: messages.slice(-HUB_LIMITS.historyMessages),
    rules: brief.pins,
    marked: conversation.marked,
    private: conversation.private || (question.private ?? false),
    projectId: null,
  };
}
