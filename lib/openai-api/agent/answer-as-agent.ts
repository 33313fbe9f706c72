import { AppError } from "@/engine/errors";
import { meteredOf } from "@/engine/turn/answer-metadata";
import type { Notice } from "@/engine/turn/chat-message";
import { type AnswerPart, isRoundPart, isToolPart, textOf, withAgentParts } from "@/engine/turn/entry";
import type { RunEnd } from "@/engine/turn/turn-event";
import { publicOrigin } from "@/lib/auth/origin";
import type { Answering, Completion } from "@/lib/completions/completion";
import { failureOf } from "@/lib/completions/failure";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { TurnRef } from "@/lib/turns/follow-turn";
import { stopTurns } from "@/lib/turns/stop-turns";
import type { ApiCompletion } from "../reply";
import type { CompletionRequest } from "../request";
import { approvalWords } from "./approval-words";
import { beginTurn } from "./begin-turn";
import { hearTurn } from "./hear-turn";
import { readHistory } from "./history";
import { checkParameters } from "./parameters";

const KEY_CHARS = 255;

function idempotencyKeyOf(headers: Headers): string | undefined {
  const key = headers.get("idempotency-key") || undefined;
  if (key && key.length > KEY_CHARS)
    throw new AppError("invalid", `An Idempotency-Key may hold ${KEY_CHARS} characters.`);
  return key;
}

function toCompletion(parts: AnswerPart[], end: RunEnd, earlier: Notice[]): Completion {
  const notices = [...earlier, ...parts.filter((part) => part.type === "notice")];
  if (end === "failed") {
    const error = notices.findLast(({ level }) => level === "error");
    const failure = failureOf(error?.code ?? "internal", error?.text ?? "The answer failed.");
    // The turn has retried already, and a client that is told to try again would run its tools twice.
    throw failure.code === "rate_limited" ? new AppError("upstream", failure.message) : failure;
  }
  const rounds = parts.filter(isRoundPart);
  return {
    text: textOf(parts.filter((part) => part.type === "text" && part.text)),
    reasoning: parts.map((part) => (part.type === "reasoning" && !part.withheld ? part.text : "")).join(""),
    toolCalls: [],
    finishReason: end === "continue" ? "length" : "stop",
    metered: meteredOf(parts),
    notices,
    slot: rounds.at(-1)?.slot,
    model: rounds.at(-1)?.model,
  };
}

/** Stops the turn if the client goes away. The returned function ends the watch. */
function stopWhenGone(user: UserRuntime, turn: TurnRef, signal: AbortSignal): () => void {
  const { turns, log } = user.runtime;
  const stop = () => {
    if (turns.isClosing()) return;
    stopTurns(user, "user", ({ id }) => id === turn.id).catch((error) =>
      log("A turn could not be stopped", error),
    );
  };
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  return () => signal.removeEventListener("abort", stop);
}

/** The model `a0p`: a stored turn of the whole agent. It has begun once this resolves. */
export async function answerAsAgent(
  user: UserRuntime,
  request: CompletionRequest,
  headers: Headers,
): Promise<{ conversationId: string; answering: Answering<ApiCompletion> }> {
  const notices = checkParameters(request);
  const key = idempotencyKeyOf(headers);
  const origin = publicOrigin(user.runtime.config.env, headers);
  const turn = await beginTurn(user, readHistory(request.messages, request.user ?? ""), key);
  const { conversationId } = turn;

  const answering: Answering<ApiCompletion> = async (listener) => {
    // Only a client with a key can come back for the answer. For any other, leaving is its Stop button.
    const unwatch = key ? undefined : stopWhenGone(user, turn, listener.signal);
    const { parts, end } = await hearTurn(user, turn, listener).finally(unwatch);
    const completion = {
      ...toCompletion(parts, end, notices),
      turn: { conversation_id: conversationId, outcome: end },
    };
    if (end !== "waiting") return completion;

    const waiting = withAgentParts(parts)
      .filter(isToolPart)
      .filter(({ state, approval }) => state === "awaiting" && approval);
    const words = (completion.text && "\n\n") + approvalWords(waiting, origin, conversationId);
    listener.hear?.({ type: "text", text: words });
    const approvals = waiting.flatMap(({ approval }) => approval?.id ?? []);
    return { ...completion, text: completion.text + words, turn: { ...completion.turn, approvals } };
  };
  return { conversationId, answering };
}
