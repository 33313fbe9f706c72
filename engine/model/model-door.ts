import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import type { LimitScope } from "@/engine/budget/budget";
import { type Hold, type Ledger, reserve, worstCase } from "@/engine/budget/ledger";
import { noteCount, quoteCall } from "@/engine/budget/quote";
import { type Clock, pause } from "@/engine/clock";
import type { AppError } from "@/engine/errors";
import { type Attempt, attemptCall, reportedUsage } from "./attempt-call";
import type { ModelFailure } from "./classify-failure";
import type { Model } from "./model";
import { addMetered, type CallCause, type Metered, NO_TOKENS, NOTHING_METERED } from "./usage";

const RETRY_DELAYS_MS = [500, 2000];
const LONGEST_RETRY_WAIT_MS = 30_000;

export interface ModelRequest {
  cause: CallCause;
  conversationId?: string;
  prompt: LanguageModelV3Prompt;
  tools?: LanguageModelV3FunctionTool[];
  /** Keeps the tools declared, which keeps the prompt cached, but forbids calling them. */
  wordsOnly?: boolean;
  /** The budget may lower it. */
  maxOutputTokens: number;
  options?: Omit<LanguageModelV3CallOptions, "prompt" | "tools" | "maxOutputTokens" | "abortSignal">;
  /** What shaping and pruning kept out of the prompt, for the ledger. */
  savedTokens?: number;
  signal: AbortSignal;
  hear(part: LanguageModelV3StreamPart): void;
  /** Called before each retry. Without it, a failure is not retried. */
  onRetry?(failure: ModelFailure): void;
}

export interface ModelDoorPorts {
  clock: Clock;
  ledger: Ledger;
  settings: { silenceSeconds: number };
}

export type ModelResult = {
  metered: Metered;
  /** The output limit that was sent, and the limit that set it, when the budget lowered it. */
  shortenedTo?: number;
  shortenedBy?: LimitScope;
} & (
  | { outcome: "done"; finishReason: LanguageModelV3FinishReason }
  | { outcome: "stopped" }
  /** A spending limit or the emergency stop forbids it. */
  | { outcome: "refused"; refusal: AppError }
  /** `spoke`: the listener has heard some of an answer. */
  | { outcome: "failed"; failure: ModelFailure; spoke: boolean }
);

function meter(model: Model, hold: Hold, { finish, failure, bytesHeard, endedByProvider }: Attempt): Metered {
  // Gemini counts as it writes, and what it had counted when its stream broke off is not all that it bills.
  const usage = endedByProvider && finish && reportedUsage(finish.usage);
  if (usage) return { usage, costMicros: model.costOf(usage, finish?.providerMetadata), estimated: false };
  if (failure?.unbilled && bytesHeard === 0) return NOTHING_METERED;
  if (!endedByProvider) return worstCase(hold);
  // A model that thinks unheard can use up its limit with nothing written.
  if (finish?.finishReason.unified === "length") return worstCase(hold);
  // It has written all that it will, and no token is shorter than a byte.
  const bound = {
    ...NO_TOKENS,
    input: hold.inputTokens,
    output: Math.min(bytesHeard, worstCase(hold).usage.output),
  };
  return { usage: bound, costMicros: model.costOf(bound), estimated: true };
}

function retryWaitMs(failure: ModelFailure, retries: number): number | undefined {
  const delay = RETRY_DELAYS_MS[retries];
  if (delay === undefined || (failure.kind !== "transient" && failure.kind !== "rate_limited"))
    return undefined;
  const wait = failure.retryAfterMs ?? delay;
  return wait <= LONGEST_RETRY_WAIT_MS ? wait : undefined;
}

/** The model door: every call to a model is reserved, timed, retried, settled and audited here. */
export async function callModel(
  model: Model,
  request: ModelRequest,
  ports: ModelDoorPorts,
): Promise<ModelResult> {
  const { cause, conversationId, prompt, tools, options, signal } = request;
  const toolChoice = tools && { type: request.wordsOnly ? ("none" as const) : ("auto" as const) };
  const claim = { ...quoteCall(model, request), cause, conversationId };
  const timing = { clock: ports.clock, silenceMs: ports.settings.silenceSeconds * 1000 };
  let metered = NOTHING_METERED;

  for (let retries = 0; !signal.aborted; retries++) {
    const reservation = await reserve(ports, claim, signal);
    if (signal.aborted) {
      if ("hold" in reservation)
        ports.ledger.settle({ ...reservation, outcome: "stopped", metered: NOTHING_METERED });
      break;
    }
    if ("refusal" in reservation) return { outcome: "refused", refusal: reservation.refusal, metered };

    const { hold } = reservation;
    const call = { prompt, tools, toolChoice, ...options, maxOutputTokens: hold.outputTokens };
    const attempt = await attemptCall(model, call, request, timing);
    const { finish, failure } = attempt;
    const used = meter(model, hold, attempt);
    const outcome = !failure ? "done" : signal.aborted ? "stopped" : "failed";
    ports.ledger.settle({ hold, outcome, metered: used, savedTokens: failure ? 0 : request.savedTokens });
    metered = addMetered(metered, used);

    if (finish && !failure) {
      if (!used.estimated) noteCount(model, request, used.usage.input);
      const shortened = hold.shortenedBy && { shortenedTo: hold.outputTokens, shortenedBy: hold.shortenedBy };
      return { outcome: "done", finishReason: finish.finishReason, metered, ...shortened };
    }
    if (!failure || signal.aborted) break;
    // Once the listener has heard something, a second attempt would say it twice.
    const spoke = attempt.bytesHeard > 0;
    const wait = spoke ? undefined : retryWaitMs(failure, retries);
    if (wait === undefined || !request.onRetry) return { outcome: "failed", failure, spoke, metered };
    request.onRetry(failure);
    await pause(ports.clock, wait, signal);
  }
  return { outcome: "stopped", metered };
}
