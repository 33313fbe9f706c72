import { z } from "zod";
import { SURFACES } from "@/engine/surfaces/surface";
import { instant } from "@/lib/http/common-schemas";

const conversation = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["idle", "running", "waiting"]).describe("`waiting` is for an approval"),
  projectId: z.string().nullable(),
  private: z.boolean().describe("Nothing of it is remembered"),
  room: z
    .object({ surface: z.enum(SURFACES), name: z.string(), scope: z.string().describe("For the resolver") })
    .optional()
    .describe("The group in which it is held. Answers there can draw on all of it"),
});

const pins = z.array(
  z.object({
    id: z.string(),
    text: z.string(),
    messageId: z.string().optional().describe("The message that it came from"),
    active: z.boolean().describe("It holds on the active branch"),
  }),
);

export const pinsReply = z.object({ pins });

export const conversationList = z.object({
  conversations: z.array(
    conversation.extend({ updatedAt: instant, cursor: z.string().describe("For `before`") }),
  ),
});

export const messageReply = z.object({
  id: z.string(),
  role: z.string().describe("`user` or `assistant`"),
  parts: z.array(z.object({ type: z.string() })),
  metadata: z
    .unknown()
    .optional()
    .describe(
      "`siblings`, `waiting`, and an answer's model, tokens, cost, outcome, `attribution`, `skills`, `surface` and `rating`",
    ),
});

export const conversationReply = conversation.extend({
  messages: z.array(messageReply).describe("The active branch, oldest first, as the AI SDK's `UIMessage`s"),
  hasEarlier: z.boolean(),
  presetId: z.string().optional().describe("The brain preset that the agent has set for it"),
  repo: z.string().optional().describe("It is in Code mode, on this folder of the workspace"),
  outside: z.boolean().optional().describe("It was fetched from the web, and cannot be continued"),
  pins,
});

export const chatChunk = z
  .looseObject({
    type: z.string().describe("Such as `text-delta`, `tool-input-available`, `data-notice` or `finish`"),
  })
  .describe("A chunk of the AI SDK's UI message stream. A stream that ends without `finish` was cut.");
