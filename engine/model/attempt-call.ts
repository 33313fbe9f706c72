import type {
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { type Clock, createDeadline } from "@/engine/clock";
import { sizeOfText } from "@/engine/context/estimate-tokens";
import { classifyFailure, type ModelFailure } from "./classify-failure";
import type { Model } from "./model";
import type { TokenUsage } from "./usage";

const TOTAL_MS = 300_000;
/** Far above any real answer: they stop a server that ignores the output limit. */
const MOST_BYTES_A_TOKEN = 24;
const SPARE_BYTES = 16_000;
const MOST_CALL_PARTS = 400;

type FinishPart = Extract<LanguageModelV3StreamPart, { type: "finish" }>;

export interface Attempt {
  finish?: FinishPart;
  failure?: ModelFailure;
  /** What has reached the listener. */
  bytesHeard: number;
  /** The provider itself said that it had finished or failed, so it is not still writing. */
  endedByProvider: boolean;
}

export function reportedUsage({ inputTokens, outputTokens }: LanguageModelV3Usage): TokenUsage | undefined {
  // Every prompt has tokens, so zero is an SDK's word for "not reported".
  if (!inputTokens.total || outputTokens.total === undefined) return undefined;
  const count = (tokens = 0) => Math.min(Math.max(0, Math.round(tokens)), 2 ** 31 - 1);
  return {
    input: count(inputTokens.total),
    cacheRead: count(inputTokens.cacheRead),
    cacheWrite: count(inputTokens.cacheWrite),
    output: count(outputTokens.total),
    reasoning: count(outputTokens.reasoning),
  };
}

function outputOf(part: LanguageModelV3StreamPart): string {
  if (part.type === "text-delta" || part.type === "reasoning-delta") return part.delta;
  if (part.type === "tool-input-start") return part.toolName;
  return part.type === "tool-call" ? part.toolName + part.input : "";
}

const transient = (detail: string): ModelFailure => ({ kind: "transient", detail, unbilled: false });

function failureAtEnd(finish: FinishPart | undefined): ModelFailure | undefined {
  const { unified = "other", raw } = finish?.finishReason ?? {};
  // SDKs close a stream that just ends with a finish part of their own, which has no reason.
  if (!raw && (unified === "other" || unified === "error")) return transient("its answer was cut off");
  if (raw === "MALFORMED_FUNCTION_CALL") return transient("it wrote a tool call that could not be read");
  if (unified === "error" || raw === "error") return transient("it reported an error in mid-answer");
  return undefined;
}

/** One request to a provider, within the time limits. It never throws. */
export async function attemptCall(
  model: Model,
  options: LanguageModelV3CallOptions & { maxOutputTokens: number },
  listener: { conversationId?: string; signal: AbortSignal; hear(part: LanguageModelV3StreamPart): void },
  { clock, silenceMs }: { clock: Clock; silenceMs: number },
): Promise<Attempt> {
  const attempt: Attempt = { bytesHeard: 0, endedByProvider: false };
  const mostBytes = (options.maxOutputTokens + model.unlimitedTokens) * MOST_BYTES_A_TOKEN + SPARE_BYTES;
  const total = createDeadline(clock, listener.signal);
  const idle = createDeadline(clock, total.signal);
  total.expireIn(TOTAL_MS);
  idle.expireIn(silenceMs);
  // Held back until there is output, so that an attempt that is retried leaves no trace.
  const opening: LanguageModelV3StreamPart[] = [];
  let callParts = 0;
  try {
    for await (const part of await model.stream(
      { ...options, abortSignal: idle.signal },
      listener.conversationId,
    )) {
      idle.expireIn(silenceMs);
      if (part.type === "error") {
        // SDKs pass a provider's own error on as plain data, and wrap their own faults in an Error.
        attempt.endedByProvider = !(part.error instanceof Error);
        throw part.error;
      }
      if (part.type === "finish") {
        attempt.finish = part;
        attempt.endedByProvider = Boolean(part.finishReason.raw) || !failureAtEnd(part);
      }
      opening.push(part);
      attempt.bytesHeard += sizeOfText(outputOf(part)).mostTokens;
      if (part.type === "tool-input-start" || part.type === "tool-call") callParts += 1;
      if (attempt.bytesHeard > mostBytes || callParts > MOST_CALL_PARTS) {
        return { ...attempt, failure: transient("it wrote far past its output limit") };
      }
      if (attempt.bytesHeard > 0) for (const held of opening.splice(0)) listener.hear(held);
    }
    attempt.failure = failureAtEnd(attempt.finish);
  } catch (error) {
    if (total.expired()) attempt.failure = transient(`it did not finish in ${TOTAL_MS / 1000} s`);
    else if (idle.expired()) attempt.failure = transient(`it was silent for ${silenceMs / 1000} s`);
    else attempt.failure = classifyFailure(error);
  } finally {
    idle.dispose();
    total.dispose();
  }
  return attempt;
}
