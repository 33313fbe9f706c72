import { z } from "zod";
import { PROVIDER_IDS } from "@/engine/model/slot";

export const slotKey = z.string().regex(/^[a-z\d]{1,8}$/, "must be 1 to 8 lower-case letters or digits");

export const slotParams = z.object({ slot: slotKey });

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return (
    url !== null &&
    /^https?:$/.test(url.protocol) &&
    !url.username &&
    !url.password &&
    !url.search &&
    !url.hash
  );
}

export const baseUrl = z
  .string()
  .trim()
  .max(2000)
  .refine(isPlainAddress, "must be an address such as https://example.com/v1, without a password or a query");

const perMillionTokens = z.number().min(0).max(100_000);

export const slotPatch = z.object({
  label: z.string().trim().max(60).optional(),
  provider: z.enum(PROVIDER_IDS).optional(),
  model: z.string().trim().max(200).optional(),
  /** Empty: the provider's own. */
  baseUrl: z.literal("").or(baseUrl).optional(),
  /** Empty or null removes the key. The masked form, sent back unchanged, keeps it. */
  apiKey: z
    .string()
    .trim()
    .max(4000)
    .regex(/^(?:••••)?[!-~]*$/, "holds a space or a character that no key has: copy it again")
    .nullish(),
  contextWindow: z.int().min(1000).max(100_000_000).nullish(),
  price: z
    .object({ input: perMillionTokens, output: perMillionTokens, cachedInput: perMillionTokens.optional() })
    .refine(({ input, cachedInput = 0 }) => cachedInput <= input, "cached input cannot cost more than input")
    .nullish(),
});

export type SlotPatch = z.infer<typeof slotPatch>;
