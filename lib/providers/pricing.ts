import type { TokenUsage } from "@/engine/model/usage";
import { PROVIDERS } from "./catalog";
import type { SlotConfig } from "./slot-config";

interface Pricing {
  contextWindow: number | undefined;
  costOf(usage: TokenUsage): number | null;
}

/** Rounds up, but not for the last bit of a floating-point sum. */
const wholeMicros = (micros: number) => Math.max(0, Math.ceil(micros - 1e-6));

async function tablePricing({ provider, model, baseUrl }: SlotConfig): Promise<Pricing | undefined> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  // The same model costs something else on another host, so an unknown host has no price.
  const providerId = PROVIDERS[provider].pricedAs ?? findProvider({ providerApiUrl: baseUrl })?.id;
  if (!providerId) return undefined;
  const id = model.replace(`${providerId}/`, "");
  const known = calcPrice({}, id, { providerId });
  if (!known) return undefined;
  return {
    contextWindow: known.model.context_window,
    costOf({ input, output, cacheRead, cacheWrite }) {
      const usage = {
        input_tokens: Math.max(input, cacheRead + cacheWrite),
        output_tokens: output,
        cache_read_tokens: cacheRead,
        cache_write_tokens: cacheWrite,
      };
      const price = calcPrice(usage, id, { providerId });
      return price && wholeMicros(price.total_price * 1e6);
    },
  };
}

/** What the user set on the slot, else what the price table says. */
export async function pricingOf(slot: SlotConfig): Promise<Pricing> {
  const { price, contextWindow } = slot;
  const table = price && contextWindow ? undefined : await tablePricing(slot);
  return {
    contextWindow: contextWindow ?? table?.contextWindow ?? PROVIDERS[slot.provider].usualWindow,
    costOf: (usage) =>
      price
        ? wholeMicros(usage.input * price.input + usage.output * price.output)
        : (table?.costOf(usage) ?? null),
  };
}
