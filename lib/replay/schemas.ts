import { z } from "zod";
import { settingsPatch } from "@/engine/settings/registry";
import { messageId } from "@/lib/chat/schemas";

export const replayChoices = z.strictObject({
  slot: z
    .string()
    .max(64)
    .optional()
    .describe("By default, the one that gave the answer. `auto` asks the bandit"),
  settings: settingsPatch.optional().describe("For this replay alone. A limit can only be lowered"),
});

export const replayRequest = replayChoices.extend({
  requestId: messageId.optional().describe("Sending the same one again starts no second replay"),
});

export type ReplayChoices = z.infer<typeof replayChoices>;
export type ReplayRequest = z.infer<typeof replayRequest>;
