import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { findConversation, markConversation, setTitle } from "@/db/stores/conversations";
import { findEntry, markForgotten } from "@/db/stores/entries";
import type { StepEnding } from "@/db/stores/run-steps";
import { findTurn, insertTurn, listOpenTurns, updateTurn } from "@/db/stores/turns";
import { notFound } from "@/engine/errors";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { answerMetadata } from "@/engine/turn/answer-metadata";
import { isToolPart, lastRoundOf, textOf } from "@/engine/turn/entry";
import { appendMessage } from "@/lib/chat/append-message";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { oweReport } from "@/lib/surfaces/outbox/owe-report";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import { changeStep, type NotYet } from "./change-step";
import { doneWith, type Execution, type Outcome } from "./enter-step";
import type { StepLabel, Task, TaskResult } from "./job";

const STOPPED = "The agent was stopped before it had finished.";

/** The turn is queued, and so begun by whichever process looks next. */
async function queueTurn({ user, run }: Execution, change: Change, task: Task): Promise<NotYet> {
  const { conversationId, slot = null, tools, declares, untrusted, printed } = task;
  const [conversation, open, { redact }] = await Promise.all([
    findConversation(change, conversationId),
    listOpenTurns(change),
    resolveSlots(user.runtime, change),
  ]);
  if (conversation === "taken") throw notFound("conversation");
  const queued = open.find((turn) => turn.conversationId === conversationId && turn.status === "queued");
  const turn = { id: queued?.id ?? randomUUID(), conversationId };
  const parts = [{ type: "text" as const, text: redact(cleanText(task.text)), untrusted, printed }];
  const message = { id: randomUUID(), role: "user" as const, parts };
  const plain = { projectId: undefined, isPrivate: false, fork: undefined };
  appendMessage(change, { ...plain, conversation, message, turn, begins: false, byJob: true });
  // They are not the user's own words, so nothing is learnt of the user from them.
  markForgotten(change, conversationId, [message.id]);
  if (!conversation) setTitle(change, conversationId, clipLine(redact(task.title), TITLE_CHARS));
  if (untrusted) markConversation(change, conversationId, task.confidential);

  const charter = { runId: run.id, title: run.title, tools, declares };
  // A command's report joins a turn that is waiting, and leaves its model and tools as they were asked for.
  if (!queued) insertTurn(change, { ...turn, slot, charter, notices: [], status: "queued", fence: 0 });
  else if (!printed) updateTurn(change, turn.id, { slot, charter });
  if (conversation) await oweReport(change, conversation, turn.id);
  return { status: "running", turnId: turn.id, conversationId };
}

async function readResult(
  change: Change,
  { conversationId, findFault }: Task,
  answerId: string,
): Promise<StepEnding> {
  const entry = await findEntry(change, conversationId, answerId);
  // A turn that was taken back, or whose conversation was deleted, leaves no answer.
  const { parts = [], outcome: ended } = entry?.role === "assistant" ? entry : {};
  const outcome = ended ?? "stopped";
  const failure = parts.filter((part) => part.type === "notice").findLast(({ level }) => level === "error");
  const error =
    outcome === "failed"
      ? (failure?.text ?? "The turn failed.")
      : outcome === "stopped"
        ? STOPPED
        : undefined;
  const calls = parts
    .filter(isToolPart)
    .map(({ name, input, state, wrote }) => ({ name, input, state, wrote }));
  const result: TaskResult = {
    conversationId,
    answerId,
    outcome,
    text: textOf(lastRoundOf(parts)),
    error,
    calls,
  };
  result.error ??= findFault?.(result);
  return { ...doneWith(result), error: result.error, costMicros: answerMetadata(parts, outcome).costMicros };
}

/** The work of `run.turn`. The run is due again once the turn's row is gone. */
export async function turnStep(execution: Execution, label: StepLabel, task: Task): Promise<Outcome> {
  const outcome = await changeStep(execution, label, async (change, begun) => {
    const turnId = begun?.turnId;
    if (!turnId) return queueTurn(execution, change, task);
    if (await findTurn(change, turnId)) return { status: "running", turnId };
    return readResult(change, task, turnId);
  });
  const { runtime, userId } = execution.user;
  if (!outcome) await runtime.turns.dispatch(userId);
  return outcome;
}
