import type { LanguageModelV3FinishReason, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { AppError } from "@/engine/errors";
import { explainFailure } from "@/engine/model/classify-failure";
import type { Notice } from "@/engine/turn/chat-message";
import { askModel } from "@/lib/providers/ask-model";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Answering, Completion, Listener, Piece } from "./completion";
import { failureOf } from "./failure";
import type { ToolCall } from "./messages";
import { type PlainRequest, preparePlainCall } from "./plain-call";

function pieceOf(part: LanguageModelV3StreamPart): Piece | undefined {
  if (part.type === "text-delta" && part.delta) return { type: "text", text: part.delta };
  if (part.type === "reasoning-delta" && part.delta) return { type: "reasoning", text: part.delta };
  if (part.type !== "tool-call" || part.providerExecuted) return undefined;
  const called = { name: part.toolName, arguments: part.input || "{}" };
  return { type: "tool-call", call: { id: part.toolCallId, type: "function", function: called } };
}

function finishOf({ unified }: LanguageModelV3FinishReason, calls: ToolCall[]): Completion["finishReason"] {
  if (unified === "length") return "length";
  if (unified === "content-filter") return "content_filter";
  return calls.length > 0 ? "tool_calls" : "stop";
}

const hmmm = (code: string, text: string): Notice => ({ level: "hmmm", code, text });

async function ask(
  user: UserRuntime,
  request: PlainRequest,
  { hear, signal }: Listener,
): Promise<Completion> {
  const { model, prompt, maxOutputTokens, settings, redact, notices } = await preparePlainCall(user, request);
  const toolCalls: ToolCall[] = [];
  let reasoning = "";
  const answer = await askModel(user, model, {
    cause: "api",
    prompt,
    tools: request.tools,
    options: request.options,
    maxOutputTokens,
    settings,
    signal,
    hear(part) {
      for (const warning of part.type === "stream-start" ? part.warnings : []) {
        if (warning.type === "unsupported")
          notices.push(
            hmmm("parameter_ignored", `${model.name} does not take ${warning.feature} as it was given.`),
          );
      }
      const piece = pieceOf(part);
      if (piece?.type === "reasoning") reasoning += piece.text;
      if (piece?.type === "tool-call") toolCalls.push(piece.call);
      if (piece) hear?.(piece);
    },
  });

  if (answer.outcome === "refused") throw answer.refusal;
  if (answer.outcome === "stopped")
    throw new AppError("unavailable", "The call was cut short by an emergency stop or a restart.");
  if (answer.outcome === "failed") {
    const { failure } = answer;
    throw failureOf(failure.kind, redact(explainFailure(model.name, failure)), failure.retryAfterMs);
  }
  if (answer.shortenedTo)
    notices.push(
      hmmm(
        "shortened",
        `The budget is nearly spent, so the answer was held to ${answer.shortenedTo} tokens.`,
      ),
    );
  const { text, metered } = answer;
  const finishReason = finishOf(answer.finishReason, toolCalls);
  return { text, reasoning, toolCalls, finishReason, metered, notices, slot: model.slot, model: model.id };
}

/** Metered and audited like any model call. It ends when the client goes away. */
export function answerPlainly(user: UserRuntime, request: PlainRequest): Answering {
  return ({ hear, signal }) =>
    user.runtime.turns.runApart(user.userId, (halted) =>
      ask(user, request, { hear, signal: AbortSignal.any([signal, halted]) }),
    );
}
