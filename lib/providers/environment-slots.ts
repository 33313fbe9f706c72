import { z } from "zod";
import { AppError } from "@/engine/errors";
import { describeIssues } from "@/engine/text/describe-issues";
import type { Environment } from "@/lib/runtime/config";
import { tidyBaseUrl } from "./base-url";
import { PROVIDERS } from "./catalog";
import type { Provider } from "./provider";
import { CORE_SLOTS, defaultSlot, type SlotConfig } from "./slot-config";
import { baseUrl } from "./slot-schemas";

const ownServer = z.object({
  A0P_MODEL_BASE_URL: baseUrl,
  A0P_MODEL: z.string({ error: "must name the model at A0P_MODEL_BASE_URL" }),
  A0P_SECOND_MODEL: z.string().trim().optional(),
  A0P_MODEL_API_KEY: z.string().trim().optional(),
  A0P_MODEL_PRICE: z
    .string()
    .regex(
      /^\s*\d*\.?\d+\s*,\s*\d*\.?\d+\s*$/,
      "must be USD per million tokens as input,output: such as 0.75,3.75",
    )
    .optional(),
  A0P_MODEL_CONTEXT: z
    .string()
    .regex(/^[1-9]\d{3,8}$/, "must be a number of tokens, 1000 or more")
    .optional(),
});

function ownServerSlots(env: Environment): SlotConfig[] {
  const parsed = ownServer.safeParse(env);
  if (!parsed.success) throw new AppError("invalid", describeIssues(parsed.error));
  const values = parsed.data;
  const [input, output] = values.A0P_MODEL_PRICE?.split(",").map(Number) ?? [];
  const slotOf = (slot: string, model: string): SlotConfig => ({
    ...defaultSlot(slot, "openai-compatible"),
    label: model,
    model,
    baseUrl: tidyBaseUrl(PROVIDERS["openai-compatible"], values.A0P_MODEL_BASE_URL),
    apiKey: values.A0P_MODEL_API_KEY,
    price: input === undefined || output === undefined ? null : { input, output },
    contextWindow: values.A0P_MODEL_CONTEXT ? Number(values.A0P_MODEL_CONTEXT) : null,
  });
  const second = values.A0P_SECOND_MODEL;
  return [slotOf("a", values.A0P_MODEL), ...(second ? [slotOf("b", second)] : [])];
}

function baseUrlOf(provider: Provider, env: Environment): string {
  const name = provider.baseUrlVariable;
  if (!name || !env[name]) return provider.defaultBaseUrl;
  const parsed = baseUrl.safeParse(env[name]);
  if (!parsed.success) throw new AppError("invalid", `${name}: ${parsed.error.issues[0]?.message}`);
  return tidyBaseUrl(provider, parsed.data);
}

/** The owner's slots that the environment fills. A key goes to its provider's own slot, or the next free one. */
export function environmentSlots(env: Environment): SlotConfig[] {
  const slots = env.A0P_MODEL_BASE_URL ? ownServerSlots(env) : [];
  for (const provider of Object.values(PROVIDERS)) {
    const apiKey = provider.keyVariables.map((name) => env[name]?.trim()).find(Boolean);
    const own = Object.keys(CORE_SLOTS).filter((slot) => CORE_SLOTS[slot] === provider.id);
    const slot = [...own, ..."defghijk"].find((key) => slots.every((taken) => taken.slot !== key));
    if (apiKey && slot)
      slots.push({ ...defaultSlot(slot, provider.id), apiKey, baseUrl: baseUrlOf(provider, env) });
  }
  return slots.map((slot) => ({ ...slot, source: "environment", trusted: true }));
}
