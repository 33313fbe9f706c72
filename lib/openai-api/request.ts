import { z } from "zod";
import { messages } from "@/lib/completions/messages";

const jsonSchema = z.record(z.string(), z.unknown());
const maxTokens = z.int().min(1).max(10_000_000).nullish();
const penalty = z.number().min(-2).max(2).nullish();

const tool = z.object({
  type: z.literal("function", 'must be "function"'),
  function: z.object({
    name: z.string().min(1).max(128),
    description: z.string().nullish(),
    parameters: jsonSchema.nullish(),
    strict: z.boolean().nullish(),
  }),
});

const toolChoice = z.union(
  [
    z.enum(["none", "auto", "required"]),
    z.object({ type: z.literal("function"), function: z.object({ name: z.string() }) }),
  ],
  'must be "none", "auto", "required", or name a function',
);

const responseFormat = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["text", "json_object"]) }),
  z.object({
    type: z.literal("json_schema"),
    json_schema: z.object({
      name: z.string(),
      description: z.string().optional(),
      schema: jsonSchema.optional(),
    }),
  }),
]);

const SLOTS_ONLY = "For slots only";

/** Fields that are not named here change no meaning, and are dropped. */
export const completionRequest = z.object({
  model: z.string().min(1).max(200).describe("`a0p` for the agent, or a slot's key or model id"),
  messages,
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  max_tokens: maxTokens.describe(SLOTS_ONLY),
  max_completion_tokens: maxTokens.describe(SLOTS_ONLY),
  temperature: z.number().min(0).max(2).nullish().describe(SLOTS_ONLY),
  top_p: z.number().min(0).max(1).nullish().describe(SLOTS_ONLY),
  frequency_penalty: penalty.describe(SLOTS_ONLY),
  presence_penalty: penalty.describe(SLOTS_ONLY),
  seed: z.number().nullish().describe(SLOTS_ONLY),
  stop: z
    .union([z.string(), z.array(z.string()).max(16)], "must be a string, or a list of them")
    .nullish()
    .transform((stop) => [stop ?? []].flat().filter(Boolean))
    .describe(SLOTS_ONLY),
  tools: z.array(tool).max(512).nullish().describe(SLOTS_ONLY),
  tool_choice: toolChoice.nullish().describe(SLOTS_ONLY),
  response_format: responseFormat.nullish().describe(SLOTS_ONLY),
  user: z.string().max(500).nullish().describe("Keeps the conversations of a program's own users apart"),
  n: z.literal(1, "must be 1: a0p gives one answer a request").nullish(),
  logprobs: z.literal(false, "a0p does not give log probabilities").nullish(),
  modalities: z.array(z.literal("text", "a0p answers only in text")).nullish(),
  functions: z.array(z.unknown()).max(0, "is not supported: send `tools`").nullish().describe("Refused"),
});

export type CompletionRequest = z.output<typeof completionRequest>;
