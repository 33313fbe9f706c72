import { AppError } from "@/engine/errors";
import { tidyBaseUrl } from "./base-url";
import { PROVIDERS } from "./catalog";
import { defaultSlot, MASK, originOf, type SlotConfig } from "./slot-config";
import type { SlotPatch } from "./slot-schemas";

type Addressed = Pick<SlotConfig, "baseUrl">;

export const isSameHost = (a: Addressed, b: Addressed) => originOf(a.baseUrl) === originOf(b.baseUrl);
export const pastedKey = ({ apiKey }: SlotPatch) => (apiKey && !apiKey.startsWith(MASK) ? apiKey : undefined);
export const removesKey = ({ apiKey }: SlotPatch) => apiKey === null || apiKey === "";

/** The slot after a change. Another provider starts from its own defaults. */
export function applyPatch(key: string, current: SlotConfig | undefined, patch: SlotPatch): SlotConfig {
  const isSetUp = current && current.source !== "default";
  const id = patch.provider ?? (patch.baseUrl && !isSetUp ? "openai-compatible" : current?.provider);
  if (!id) throw new AppError("invalid", "provider: a new slot needs one.");
  const base = current?.provider === id ? current : defaultSlot(key, id);
  const { label = base.label, contextWindow = base.contextWindow, price = base.price } = patch;
  const baseUrl = tidyBaseUrl(PROVIDERS[id], patch.baseUrl ?? base.baseUrl);
  if (!baseUrl)
    throw new AppError("invalid", "baseUrl: give the server's address, such as http://localhost:11434/v1.");

  // A key never follows its slot to another host.
  const keepsKey = current && isSameHost(current, { baseUrl }) && !removesKey(patch);
  return {
    ...base,
    label: label || PROVIDERS[id].name,
    model: patch.model || base.model,
    baseUrl,
    apiKey: pastedKey(patch) ?? (keepsKey ? current.apiKey : undefined),
    contextWindow,
    price,
  };
}
