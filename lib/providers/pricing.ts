import type { Model } from "@/engine/model/model";
import type { TokenPrice } from "@/engine/model/slot";
import type { TokenUsage } from "@/engine/model/usage";
import { PROVIDERS } from "./catalog";
import { hostWriteSurcharge } from "./prompt-cache";
import type { SlotConfig } from "./slot-config";

type Pricing = Pick<Model, "contextWindow" | "costOf">;

/** What a call's input is. Audio may have a price of its own. */
type Reads = "text" | "audio";

/** Rounds up, but not for the last bit of a floating-point sum. */
const wholeMicros = (micros: number) => Math.max(0, Math.ceil(micros - 1e-6));

/** The table's patterns match the start of a URL, so they also match a longer host name. */
function coversHost(pattern: string, baseUrl: string): boolean {
  const matched = new RegExp(`^(?:${pattern})`).exec(baseUrl)?.[0] ?? "";
  return matched.length >= new URL(baseUrl).origin.length;
}

async function tablePricing(
  { provider, model, baseUrl }: SlotConfig,
  reads: Reads,
): Promise<Pricing | undefined> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  // The same model costs something else on another host, so an unknown compatible server has no price.
  const host = findProvider({ providerApiUrl: baseUrl });
  const providerId = host && coversHost(host.api_pattern, baseUrl) ? host.id : PROVIDERS[provider].pricedAs;
  if (!providerId) return undefined;
  const id = model.replace(new RegExp(`^(models|${providerId})/`), "");

  function lookUp(usage: Record<string, number>) {
    try {
      return calcPrice(usage, id, { providerId });
    } catch {
      return null;
    }
  }
  const known = lookUp({});
  if (!known) return undefined;
  // No prices at all means free. Prices by the hour or the page say nothing about tokens.
  const prices = Object.keys(known.model_price);
  const byTheToken = prices.length === 0 || prices.includes("input_mtok");
  return {
    contextWindow: known.model.context_window,
    costOf({ input, output, cacheRead, cacheWrite }) {
      const price = lookUp({
        input_tokens: Math.max(input, cacheRead + cacheWrite),
        ...(reads === "audio" && { input_audio_tokens: Math.max(0, input - cacheRead - cacheWrite) }),
        output_tokens: output,
        cache_read_tokens: cacheRead,
        cache_write_tokens: cacheWrite,
      });
      return price && byTheToken ? wholeMicros(price.total_price * 1e6) : null;
    },
  };
}

function costAt(price: TokenPrice, usage: TokenUsage, cacheWriteSurcharge: number): number {
  const cached = Math.min(usage.cacheRead, usage.input);
  const input = usage.input - cached + usage.cacheWrite * cacheWriteSurcharge;
  return wholeMicros(
    input * price.input + cached * (price.cachedInput ?? price.input) + usage.output * price.output,
  );
}

/** What the user set on the slot, else what the provider charged, else what the price table says. */
export async function pricingOf(
  slot: SlotConfig,
  reads: Reads = "text",
): Promise<Pricing & Pick<Model, "largestWindow">> {
  const { price, contextWindow } = slot;
  const { readsPdf, usualWindow } = PROVIDERS[slot.provider];
  // Only a PDF can fill more of a model than the slot's own window.
  const table = price && contextWindow && !readsPdf ? undefined : await tablePricing(slot, reads);
  const modelsOwn = table?.contextWindow ?? usualWindow;
  const surcharge = PROVIDERS[slot.provider].cacheWriteSurcharge ?? hostWriteSurcharge(slot);
  return {
    contextWindow: contextWindow ?? modelsOwn,
    largestWindow: Math.max(contextWindow ?? 0, modelsOwn ?? 0),
    costOf(usage, metadata) {
      if (price) return costAt(price, usage, surcharge);
      const reported = metadata && PROVIDERS[slot.provider].reportedCost?.(metadata);
      if (reported !== undefined && reported >= 0 && reported < 2 ** 40) return wholeMicros(reported);
      return table?.costOf(usage) ?? null;
    },
  };
}
