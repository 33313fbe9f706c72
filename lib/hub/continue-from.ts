import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { readTree } from "@/db/stores/branches";
import { insertConversation, markConversation, moveHead, setPins } from "@/db/stores/conversations";
import { findEntry, insertEntry, listForgotten, markForgotten } from "@/db/stores/entries";
import { findProject } from "@/db/stores/projects";
import { updateRun } from "@/db/stores/runs";
import { listOpenTurns } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { PATTERNS } from "@/engine/hub/patterns";
import { type Plan, seatOf } from "@/engine/hub/plan";
import type { HubResult } from "@/engine/hub/views";
import { pinsOnBranch } from "@/engine/pins/pins";
import { clipLine } from "@/engine/text/clip";
import { type AnswerEntry, textOf, type UserEntry } from "@/engine/turn/entry";
import { newestLeaf, pathTo } from "@/engine/turn/tree";
import { requireConversation } from "@/lib/chat/require-conversation";
import type { UserRuntime } from "@/lib/runtime/caller";
import { indexMessages } from "@/lib/search/index-messages";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import { requireHubRun, type StoredHubRun, viewHubRun } from "./runs";

/** A prompt that the agent wrote must not pass for the user's own words, which are trusted. */
const questionOf = ({ id, input: { plan } }: StoredHubRun): UserEntry => ({
  id: `hub:${id}`,
  role: "user",
  parts: [
    {
      type: "text",
      text: plan.byAgent
        ? `Go on from one of the answers of the ${PATTERNS[plan.lineUp.pattern].name}.`
        : plan.prompt,
    },
  ],
});

function answerOf(runId: string, plan: Plan, result: HubResult): AnswerEntry {
  const { slot, model } = seatOf(plan, result.slotIdx);
  const { costMicros, estimated } = result;
  return {
    id: `hub:${runId}:${result.id}`,
    role: "assistant",
    outcome: "done",
    parts: [
      { type: "hub", runId, slot, model, costMicros, estimated, untrusted: plan.marked || undefined },
      { type: "text", text: result.content },
    ],
  };
}

/** From then on the run is kept with that conversation, and deleted with it. */
async function beginConversation(change: Change, { id: runId, input }: StoredHubRun): Promise<string> {
  const id = randomUUID();
  const project = input.projectId ? await findProject(change, input.projectId) : undefined;
  const title = clipLine(input.plan.prompt, TITLE_CHARS);
  insertConversation(change, { id, title, headId: "", projectId: project?.id, private: input.private });
  updateRun(change, runId, { conversationId: id });
  return id;
}

/** Adds those of the two that the conversation lacks: the question at its end, and the answer beside any other. */
async function addExchange(change: Change, conversationId: string, run: StoredHubRun, answer: AnswerEntry) {
  const question = questionOf(run);
  const [{ headId }, asked, answered, forgotten] = await Promise.all([
    requireConversation(change, conversationId),
    findEntry(change, conversationId, question.id),
    findEntry(change, conversationId, answer.id),
    listForgotten(change, conversationId),
  ]);
  if (answered) return;
  if (!asked)
    insertEntry(change, { ...question, conversationId, parentId: headId || null, answerId: answer.id });
  insertEntry(change, { ...answer, conversationId, parentId: question.id });

  const { plan, private: wasPrivate } = run.input;
  if (plan.marked) markConversation(change, conversationId);
  if (wasPrivate || forgotten.has(question.id))
    return markForgotten(change, conversationId, [question.id, answer.id]);
  await indexMessages(
    change,
    [question, answer].map(({ id: messageId, role, parts }) => ({
      ...{ conversationId, messageId, role, text: textOf(parts), at: run.createdAt.getTime() },
      untrusted: role === "assistant" && plan.marked,
    })),
  );
}

/** Puts one of a run's answers into its conversation, or into a new one, as the place from which the chat goes on. */
export function continueFrom(
  user: UserRuntime,
  id: string,
  resultId: string,
): Promise<{ conversationId: string }> {
  return user.change(async (change) => {
    const run = await requireHubRun(change, id);
    const [{ results }, open] = await Promise.all([viewHubRun(change, run), listOpenTurns(change)]);
    const result = results.find((each) => each.id === resultId);
    if (!result) throw notFound("answer");
    if (result.error) throw new AppError("conflict", "That call gave no answer. Continue from another.");
    if (open.some((turn) => turn.conversationId === run.conversationId))
      throw new AppError(
        "conflict",
        "The agent is still at work in that conversation. Wait for it, or stop it.",
      );

    const conversationId = run.conversationId ?? (await beginConversation(change, run));
    const answer = answerOf(id, run.input.plan, result);
    await addExchange(change, conversationId, run, answer);

    const [{ pins }, tree] = await Promise.all([
      requireConversation(change, conversationId),
      readTree(change, conversationId),
    ]);
    const headId = newestLeaf(tree, answer.id);
    moveHead(change, conversationId, headId);
    setPins(change, conversationId, pinsOnBranch(pins, pathTo(tree, headId)));
    change.audit(
      decision("hub.continued", { conversationId, refs: [id, answer.id], facts: { slot: result.model } }),
    );
    return { conversationId };
  });
}
