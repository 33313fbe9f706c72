import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { TokenUsage } from "@/engine/model/usage";
import { type Completion, costMicros, finishReason, notices, type Piece } from "@/lib/completions/completion";
import { toolCall } from "@/lib/completions/messages";
import type { EventFormat } from "@/lib/completions/stream-answer";
import { openAiError } from "./errors";
import type { CompletionRequest } from "./request";

const usage = z.object({
  prompt_tokens: z.int(),
  completion_tokens: z.int(),
  total_tokens: z.int(),
  prompt_tokens_details: z.object({ cached_tokens: z.int() }),
  completion_tokens_details: z.object({ reasoning_tokens: z.int() }),
});

const extras = z.object({
  notices,
  cost_micros: costMicros,
  estimated: z.boolean().describe("The provider reported no usage"),
  slot: z.string().optional(),
  model: z.string().optional().describe("The model that answered"),
  conversation_id: z.string().optional(),
  outcome: z.string().optional().describe("Of the agent's turn: done, continue, waiting, steered or stopped"),
  approvals: z.array(z.string()).optional().describe("The ids of the approvals that the turn waits for"),
});

const head = { id: z.string(), created: z.int(), model: z.string() };
const message = z.object({
  role: z.literal("assistant"),
  content: z.string().nullable(),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(toolCall).optional(),
});

export const completionReply = z.object({
  ...head,
  object: z.literal("chat.completion"),
  choices: z.array(z.object({ index: z.int(), message, finish_reason: finishReason })),
  usage,
  a0p: extras,
});

export const completionChunk = z
  .object({
    ...head,
    object: z.literal("chat.completion.chunk"),
    choices: z.array(
      z.object({ index: z.int(), delta: message.partial(), finish_reason: finishReason.nullable() }),
    ),
    usage: usage.nullish().describe("In a last chunk of its own, with `stream_options.include_usage`"),
    a0p: extras.optional().describe("Beside the finish reason"),
  })
  .describe("With `stream`. The last event is `[DONE]`, or an error.");

export interface ApiCompletion extends Completion {
  turn?: Pick<z.output<typeof extras>, "conversation_id" | "outcome" | "approvals">;
}

const headOf = ({ model }: CompletionRequest) => ({
  id: `chatcmpl-${randomUUID()}`,
  created: Math.floor(Date.now() / 1000),
  model,
});

const usageOf = ({ input, output, cacheRead, reasoning }: TokenUsage): z.output<typeof usage> => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
  prompt_tokens_details: { cached_tokens: cacheRead },
  completion_tokens_details: { reasoning_tokens: reasoning },
});

const extrasOf = ({ notices, metered, slot, model, turn }: ApiCompletion): z.output<typeof extras> => ({
  notices: notices.map(({ code, text }) => ({ code, text })),
  cost_micros: metered.costMicros,
  estimated: metered.estimated,
  slot,
  model,
  ...turn,
});

export function wholeReply(request: CompletionRequest, completion: ApiCompletion) {
  const { text, reasoning, toolCalls, finishReason, metered } = completion;
  const calls = toolCalls.length > 0;
  const message = {
    role: "assistant",
    content: calls && !text ? null : text,
    refusal: null,
    reasoning_content: reasoning || undefined,
    tool_calls: calls ? toolCalls : undefined,
  };
  return {
    ...headOf(request),
    object: "chat.completion",
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason }],
    usage: usageOf(metered.usage),
    a0p: extrasOf(completion),
  };
}

export function chunkFormat(request: CompletionRequest): EventFormat<ApiCompletion> {
  const withUsage = request.stream_options?.include_usage;
  const common = { ...headOf(request), object: "chat.completion.chunk", usage: withUsage ? null : undefined };
  const chunk = (delta: object, finish_reason: string | null = null, rest = {}) =>
    JSON.stringify({ ...common, choices: [{ index: 0, delta, logprobs: null, finish_reason }], ...rest });
  let calls = 0;
  const deltaOf = (piece: Piece) => {
    if (piece.type === "tool-call") return { tool_calls: [{ index: calls++, ...piece.call }] };
    return piece.type === "text" ? { content: piece.text } : { reasoning_content: piece.text };
  };
  return {
    opening: chunk({ role: "assistant", content: "" }),
    piece: (piece) => chunk(deltaOf(piece)),
    end: (completion) => [
      chunk({}, completion.finishReason, { a0p: extrasOf(completion) }),
      ...(withUsage
        ? [JSON.stringify({ ...common, choices: [], usage: usageOf(completion.metered.usage) })]
        : []),
      "[DONE]",
    ],
    failure: (error) => JSON.stringify(openAiError(error)),
  };
}
