import { z } from "zod";
import { messages } from "./messages";
import type { PlainRequest } from "./plain-call";

const name = z.string().min(1).max(200).optional();

/** The body of the /api/ai routes. */
export const aiRequest = z
  .object({
    model: name.describe("A slot's key or its model's id; without it, the default slot"),
    slot: name.describe("The same as `model`"),
    prompt: z.string().regex(/\S/, "must not be empty").optional().describe("Either this or `messages`"),
    messages: messages.optional().describe("As for /v1/chat/completions"),
    system: z.string().optional(),
    maxTokens: z.int().min(1).max(10_000_000).optional(),
    temperature: z.number().min(0).max(2).optional(),
  })
  .refine((body) => !body.prompt !== !body.messages, "Give either `prompt` or `messages`.")
  .transform((body): PlainRequest => {
    const said = (role: string, content?: string) => (content ? messages.parse([{ role, content }]) : []);
    return {
      model: body.slot ?? body.model,
      messages: [...said("system", body.system), ...said("user", body.prompt), ...(body.messages ?? [])],
      maxTokens: body.maxTokens,
      options: { temperature: body.temperature },
    };
  });

export const AI_EXAMPLE = { prompt: "Name three rivers.", maxTokens: 100 };
