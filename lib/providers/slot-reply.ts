import { z } from "zod";
import { PROVIDER_IDS } from "@/engine/model/slot";

export const slotReply = z.object({
  slot: z.string(),
  label: z.string(),
  provider: z.enum(PROVIDER_IDS),
  model: z.string(),
  baseUrl: z.string(),
  apiKey: z.string().nullable().describe("Masked"),
  ready: z.boolean().describe("It has what it needs to take a turn"),
  source: z.enum(["own", "owner", "environment", "default"]),
  contextWindow: z.number().nullable().describe("In tokens, if set by hand"),
  price: z
    .object({ input: z.number(), output: z.number(), cachedInput: z.number().optional() })
    .nullable()
    .describe("US dollars a million tokens, if set by hand"),
});
