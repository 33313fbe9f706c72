import { z } from "zod";
import { instant } from "@/lib/http/common-schemas";

const conversation = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["idle", "running", "waiting"]).describe("`waiting` is for an approval"),
});

export const conversationList = z.object({
  conversations: z.array(conversation.extend({ updatedAt: instant })),
});

export const conversationReply = conversation.extend({
  messages: z
    .array(
      z.object({
        id: z.string(),
        role: z.string().describe("`user` or `assistant`"),
        parts: z.array(z.object({ type: z.string() })),
        metadata: z.unknown().optional().describe("Of an answer: its model, tokens, cost and outcome"),
      }),
    )
    .describe("The active branch, oldest first, as the AI SDK's `UIMessage`s"),
  hasEarlier: z.boolean(),
});

export const chatChunk = z
  .looseObject({
    type: z.string().describe("Such as `text-delta`, `tool-input-available`, `data-notice` or `finish`"),
  })
  .describe("A chunk of the AI SDK's UI message stream. A stream that ends without `finish` was cut.");
