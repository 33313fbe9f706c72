import { z } from "zod";
import { lineUpSchema } from "@/engine/hub/line-up";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import { conversationId, messageId, projectId } from "@/lib/chat/schemas";

export const hubRunId = messageId;

export const hubPrompt = z.string().trim().min(1, "must not be empty");

/** An estimate can be had before the question is written. */
export const hubQuestion = lineUpSchema.safeExtend({
  prompt: z.string().default(""),
  conversationId: conversationId
    .nullish()
    .describe(`The models see its last ${HUB_LIMITS.historyMessages} messages, and the run is kept with it`),
  private: z
    .boolean()
    .nullish()
    .describe("Without a conversation: one that continues from the run is private"),
  projectId: projectId
    .nullish()
    .describe("Without a conversation: the project of one that continues from the run"),
});

export const hubRequest = lineUpSchema.safeExtend({
  ...hubQuestion.shape,
  prompt: hubPrompt,
  requestId: messageId.nullish().describe("Sending the same one again starts no second run"),
});

export const HUB_EXAMPLE = { pattern: "council", slots: ["a", "b"], prompt: "Should I rent or buy?" };

export const chosenResult = z.object({
  resultId: z.string().max(64).describe("The `id` of one of the run's results"),
});

export const newLineUp = z.object({
  name: z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(HUB_LIMITS.nameChars)
    .describe("One of that name is replaced"),
  lineUp: lineUpSchema,
});

export type HubQuestion = z.infer<typeof hubQuestion>;
export type HubRequest = z.infer<typeof hubRequest>;
