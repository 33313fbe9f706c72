import type { ProviderId, ProviderView, SlotView } from "@/engine/model/slot";

/** A slot as its form holds it. An empty `apiKey` keeps the saved key. */
export interface SlotValues {
  provider: ProviderView;
  label: string;
  model: string;
  baseUrl: string;
  apiKey: string;
  contextWindow: string;
  inputPrice: string;
  outputPrice: string;
  cachedPrice: string;
}

/** With a slot, what it holds; without one, the provider's defaults. */
export function valuesFor(provider: ProviderView, slot?: SlotView): SlotValues {
  const listedAt = provider.listed?.baseUrl ?? "";
  return {
    provider,
    label: slot && slot.label !== provider.name ? slot.label : listedAt && provider.name,
    model: slot?.model ?? provider.defaultModel,
    baseUrl: slot && slot.baseUrl !== provider.defaultBaseUrl ? slot.baseUrl : listedAt,
    apiKey: "",
    contextWindow: String(slot?.contextWindow ?? ""),
    inputPrice: String(slot?.price?.input ?? ""),
    outputPrice: String(slot?.price?.output ?? ""),
    cachedPrice: String(slot?.price?.cachedInput ?? ""),
  };
}

export function isHalfPriced({ inputPrice, outputPrice, cachedPrice }: SlotValues): boolean {
  return (inputPrice === "") !== (outputPrice === "") || (cachedPrice !== "" && inputPrice === "");
}

export function toPatch(values: SlotValues) {
  const { provider, label, model, contextWindow, inputPrice, outputPrice, cachedPrice } = values;
  const cachedInput = cachedPrice ? Number(cachedPrice) : undefined;
  return {
    provider: provider.id,
    label,
    model,
    baseUrl: values.baseUrl.trim(),
    apiKey: values.apiKey.trim() || undefined,
    contextWindow: contextWindow ? Number(contextWindow) : null,
    price:
      inputPrice && outputPrice
        ? { input: Number(inputPrice), output: Number(outputPrice), cachedInput }
        : null,
  };
}

/** The patch that leaves a slot unusable. A server of one's own has no default address to fall back to. */
export function emptiedSlot(provider: ProviderId) {
  return {
    provider: provider === "openai-compatible" ? "openai" : provider,
    baseUrl: "",
    apiKey: null,
  } as const;
}

/** The first of d, e, … z, then s1, s2, … that is not taken. */
export function freeSlotKey(slots: Pick<SlotView, "slot">[]): string {
  const candidates = [..."defghijklmnopqrstuvwxyz"];
  for (let place = 0; ; place++) {
    const key = candidates[place] ?? `s${place - candidates.length + 1}`;
    if (!slots.some(({ slot }) => slot === key)) return key;
  }
}
