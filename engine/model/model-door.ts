import type {
  LanguageModelV3FinishReason,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import type { AuditDraft } from "@/engine/audit/chain";
import { type Clock, pause } from "@/engine/clock";
import { estimatePrompt } from "@/engine/context/estimate-tokens";
import type { AppError } from "@/engine/errors";
import { type Attempt, attemptCall, reportedUsage } from "./attempt-call";
import type { ModelFailure } from "./classify-failure";
import type { Model } from "./model";
import { refusalOf, type Standing } from "./standing";
import {
  addMetered,
  type CallCause,
  type Metered,
  type ModelCall,
  NO_TOKENS,
  NOTHING_METERED,
} from "./usage";

const RETRY_DELAYS_MS = [500, 2000];
const LONGEST_RETRY_WAIT_MS = 30_000;

export interface ModelRequest {
  cause: CallCause;
  conversationId?: string;
  prompt: LanguageModelV3Prompt;
  tools?: LanguageModelV3FunctionTool[];
  /** Keeps the tools declared, which keeps the prompt cached, but forbids calling them. */
  wordsOnly?: boolean;
  maxOutputTokens: number;
  signal: AbortSignal;
  hear(part: LanguageModelV3StreamPart): void;
  /** Called before each retry. Without it, a failure is not retried. */
  onRetry?(failure: ModelFailure): void;
}

export interface ModelDoorPorts {
  clock: Clock;
  newId(): string;
  /** As it is now, with the calls recorded through these ports counted. */
  readStanding(): Promise<Standing>;
  /** Stores a call and its audit event in one commit. */
  recordCall(call: ModelCall, audit: AuditDraft): void;
}

export type ModelResult = { metered: Metered } & (
  | { outcome: "done"; finishReason: LanguageModelV3FinishReason }
  | { outcome: "stopped" }
  /** The spending limit or the emergency stop forbids it, and nothing was sent. */
  | { outcome: "refused"; refusal: AppError }
  | { outcome: "failed"; failure: ModelFailure }
);

export function recordCall(ports: ModelDoorPorts, call: Omit<ModelCall, "id">): void {
  const id = ports.newId();
  const { conversationId, usage, ...facts } = call;
  ports.recordCall(
    { id, ...call },
    {
      type: "metric",
      action: "model.called",
      actor: "agent",
      conversationId,
      refs: [id],
      facts: { ...facts, ...usage },
    },
  );
}

function meter(model: Model, request: ModelRequest, { finish, failure, tokensHeard }: Attempt): Metered {
  const usage = finish && reportedUsage(finish.usage);
  if (usage) return { usage, costMicros: model.costOf(usage, finish?.providerMetadata), estimated: false };
  if (failure?.unbilled && tokensHeard === 0) return NOTHING_METERED;
  const estimate = {
    ...NO_TOKENS,
    input: estimatePrompt(request.prompt, request.tools),
    output: tokensHeard,
  };
  return { usage: estimate, costMicros: model.costOf(estimate), estimated: true };
}

function retryWaitMs(failure: ModelFailure, retries: number): number | undefined {
  const delay = RETRY_DELAYS_MS[retries];
  if (delay === undefined || (failure.kind !== "transient" && failure.kind !== "rate_limited"))
    return undefined;
  const wait = failure.retryAfterMs ?? delay;
  return wait <= LONGEST_RETRY_WAIT_MS ? wait : undefined;
}

/** The model door: every call to a model is held to the budget, timed, retried, metered and audited here. */
export async function callModel(
  model: Model,
  request: ModelRequest,
  ports: ModelDoorPorts,
): Promise<ModelResult> {
  const { cause, conversationId, prompt, tools, maxOutputTokens, signal } = request;
  const toolChoice = tools && { type: request.wordsOnly ? ("none" as const) : ("auto" as const) };
  let metered = NOTHING_METERED;
  const refusal = refusalOf(await ports.readStanding(), model, ports.clock.today());
  if (refusal && !signal.aborted) return { outcome: "refused", refusal, metered };

  for (let retries = 0; !signal.aborted; retries++) {
    const attempt = await attemptCall(
      model,
      { prompt, tools, toolChoice, maxOutputTokens },
      request,
      ports.clock,
    );
    const { finish, failure } = attempt;
    const used = meter(model, request, attempt);
    const outcome = !failure ? "done" : signal.aborted ? "stopped" : "failed";
    const { slot, provider, id } = model;
    recordCall(ports, { cause, conversationId, slot, provider, model: id, outcome, ...used });
    metered = addMetered(metered, used);

    if (finish && !failure) return { outcome: "done", finishReason: finish.finishReason, metered };
    if (!failure || signal.aborted) break;
    // Once the listener has heard something, a second attempt would say it twice.
    const wait = attempt.tokensHeard === 0 ? retryWaitMs(failure, retries) : undefined;
    if (wait === undefined || !request.onRetry) return { outcome: "failed", failure, metered };
    request.onRetry(failure);
    await pause(ports.clock, wait, signal);
  }
  return { outcome: "stopped", metered };
}
