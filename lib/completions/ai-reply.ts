import { z } from "zod";
import { errorDetail } from "@/lib/http/failure";
import { type Completion, costMicros, finishReason, notices } from "./completion";
import type { EventFormat } from "./stream-answer";

export const aiReply = z.object({
  text: z.string(),
  slot: z.string().optional(),
  model: z.string().optional(),
  finishReason,
  usage: z.object({
    inputTokens: z.int(),
    outputTokens: z.int(),
    cachedTokens: z.int(),
    reasoningTokens: z.int(),
  }),
  costMicros,
  estimated: z.boolean().describe("The provider reported no usage"),
  notices,
});

export const aiEvent = z
  .discriminatedUnion("type", [
    z.object({ type: z.enum(["text", "reasoning"]), text: z.string() }),
    aiReply.extend({ type: z.literal("done") }),
    z.object({ type: z.literal("error"), error: errorDetail }),
  ])
  .describe("Pieces of the answer, and then `done` with the whole of it, or `error`.");

export function toAiReply({
  text,
  slot,
  model,
  finishReason,
  metered,
  notices,
}: Completion): z.output<typeof aiReply> {
  const { input, output, cacheRead, reasoning } = metered.usage;
  const usage = {
    inputTokens: input,
    outputTokens: output,
    cachedTokens: cacheRead,
    reasoningTokens: reasoning,
  };
  const { costMicros, estimated } = metered;
  return { text, slot, model, finishReason, usage, costMicros, estimated, notices };
}

export const AI_EVENTS: EventFormat<Completion> = {
  piece: (piece) => JSON.stringify(piece),
  end: (completion) => [JSON.stringify({ type: "done", ...toAiReply(completion) })],
  failure: ({ code, message }) => JSON.stringify({ type: "error", error: { code, message } }),
};
