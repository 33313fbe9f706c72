import type { SlotRow } from "@/db/stores/slots";
import type { ProviderId, SlotView } from "@/engine/model/slot";
import { PROVIDERS } from "./catalog";

/** A slot with its key in the clear. It never leaves the server. */
export interface SlotConfig extends Omit<SlotRow, "userId" | "sealedKey"> {
  apiKey: string | undefined;
  source: SlotView["source"];
  /** The owner chose its address, so it may be a private one. */
  trusted: boolean;
  /** It is empty because the owner has closed theirs to this member. */
  barred?: boolean;
}

export const CORE_SLOTS: Record<string, ProviderId> = { a: "google", b: "xai", c: "anthropic" };

export const originOf = (baseUrl: string) => URL.parse(baseUrl)?.origin;

export function defaultSlot(slot: string, provider: ProviderId): SlotConfig {
  const { name, defaultModel, defaultBaseUrl } = PROVIDERS[provider];
  return {
    slot,
    provider,
    label: name,
    model: defaultModel,
    baseUrl: defaultBaseUrl,
    apiKey: undefined,
    contextWindow: null,
    price: null,
    source: "default",
    trusted: false,
  };
}

export function isReady({ provider, model, baseUrl, apiKey }: SlotConfig): boolean {
  const { keyPage, defaultBaseUrl } = PROVIDERS[provider];
  const needsKey = keyPage !== undefined && originOf(baseUrl) === originOf(defaultBaseUrl);
  return model !== "" && baseUrl !== "" && (apiKey !== undefined || !needsKey);
}

export const MASK = "••••";

export function toSlotView(config: SlotConfig): SlotView {
  const { slot, label, provider, model, apiKey, source, contextWindow, price } = config;
  const shared = source === "owner";
  // The end of a short key would give away too much of it.
  const masked = apiKey === undefined ? null : MASK + (shared || apiKey.length < 16 ? "" : apiKey.slice(-4));
  const baseUrl = shared ? "" : config.baseUrl;
  return {
    slot,
    label,
    provider,
    model,
    baseUrl,
    apiKey: masked,
    ready: isReady(config),
    source,
    contextWindow,
    price,
  };
}
