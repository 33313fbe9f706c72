import { putSlot, removeSlot } from "@/db/stores/slots";
import { AppError, notFound } from "@/engine/errors";
import type { SlotView } from "@/engine/model/slot";
import type { Caller } from "@/lib/runtime/caller";
import { PROVIDERS } from "./catalog";
import { keyBinding, resolveSlots } from "./resolve-slots";
import { CORE_SLOTS, defaultSlot, MASK, originOf, type SlotConfig, toSlotView } from "./slot-config";
import type { SlotPatch } from "./slot-schemas";

export { slotKey, slotPatch } from "./slot-schemas";

const MOST_SLOTS = 50;

export async function listSlots(caller: Caller): Promise<SlotView[]> {
  return (await resolveSlots(caller.runtime, caller)).slots.map(toSlotView);
}

function applyPatch(key: string, current: SlotConfig | undefined, patch: SlotPatch): SlotConfig {
  const provider =
    patch.provider ?? current?.provider ?? (patch.baseUrl ? "openai-compatible" : CORE_SLOTS[key]);
  if (!provider) throw new AppError("invalid", "provider: a new slot needs one.");
  const base = current?.provider === provider ? current : defaultSlot(key, provider);
  const { name, defaultBaseUrl } = PROVIDERS[provider];
  const baseUrl = (patch.baseUrl ?? base.baseUrl) || defaultBaseUrl;
  const model = patch.model || base.model;
  if (!baseUrl)
    throw new AppError("invalid", "baseUrl: give the server's address, such as http://localhost:11434/v1.");

  // A key never follows its slot to another host.
  const keptKey = current && originOf(current.baseUrl) === originOf(baseUrl) ? current.apiKey : undefined;
  const keeps = patch.apiKey === undefined || patch.apiKey?.startsWith(MASK);
  return {
    ...base,
    label: (patch.label ?? base.label) || name,
    model,
    baseUrl,
    apiKey: keeps ? keptKey : patch.apiKey || undefined,
    contextWindow: patch.contextWindow === undefined ? base.contextWindow : patch.contextWindow,
    price: patch.price === undefined ? base.price : patch.price,
  };
}

/** Creates the slot or changes it. A member's slot takes nothing over from the owner's of the same key. */
export async function saveSlot(caller: Caller, key: string, patch: SlotPatch): Promise<SlotView> {
  const { runtime, userId } = caller;
  return caller.change(async (change) => {
    const { slots } = await resolveSlots(runtime, change);
    const current = slots.find(
      ({ slot, source }) => slot === key && (source === "own" || source === "environment"),
    );
    if (!current && slots.length >= MOST_SLOTS) {
      throw new AppError("invalid", `You can have ${MOST_SLOTS} slots. Remove one first.`);
    }
    const { apiKey, source: _source, trusted: _trusted, ...row } = applyPatch(key, current, patch);
    // A key that came from the environment stays there, so that changing it there still works.
    const inherited =
      !patch.apiKey?.replace(/^••••.*/, "") &&
      runtime.environmentSlots.some((slot) => slot.apiKey === apiKey);
    const sealedKey =
      apiKey && !inherited ? runtime.keys.seal(apiKey, keyBinding(userId, row.baseUrl)) : null;
    putSlot(change, { ...row, sealedKey });
    change.audit({
      type: "decision",
      action: "slot.saved",
      actor: "user",
      facts: { slot: key, provider: row.provider, model: row.model, keyChanged: apiKey !== current?.apiKey },
      content: { baseUrl: row.baseUrl },
    });
    const saved = (await resolveSlots(runtime, change)).slots.find(({ slot }) => slot === key);
    if (!saved) throw notFound("slot");
    return toSlotView(saved);
  });
}

export async function deleteSlot(caller: Caller, key: string): Promise<void> {
  if (Object.hasOwn(CORE_SLOTS, key)) {
    throw new AppError("invalid", "Slots a, b and c cannot be deleted. Remove the slot's key instead.");
  }
  await caller.change(async (change) => {
    const found = (await resolveSlots(caller.runtime, change)).slots.find(({ slot }) => slot === key);
    if (found?.source === "environment") {
      throw new AppError("conflict", "This slot comes from the server's environment. Remove its key there.");
    }
    if (found?.source !== "own") throw notFound("slot");
    removeSlot(change, key);
    change.audit({ type: "decision", action: "slot.deleted", actor: "user", facts: { slot: key } });
  });
}
