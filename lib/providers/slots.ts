import { putSlot, removeSlot } from "@/db/stores/slots";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import type { SlotView } from "@/engine/model/slot";
import type { Caller, UserRuntime } from "@/lib/runtime/caller";
import { applyPatch, isSameHost, pastedKey, removesKey } from "./apply-patch";
import { requireMemberMayUse } from "./base-url";
import { keyBinding, resolveSlots } from "./resolve-slots";
import { CORE_SLOTS, isReady, toSlotView } from "./slot-config";
import type { SlotPatch } from "./slot-schemas";

export { slotKey, slotPatch } from "./slot-schemas";

const MOST_SLOTS = 50;

export async function listSlots(caller: UserRuntime): Promise<SlotView[]> {
  return (await resolveSlots(caller.runtime, caller)).slots.map(toSlotView);
}

/** Creates the slot or changes it. A member's slot takes nothing over from the owner's of the same key. */
export async function saveSlot(caller: Caller, key: string, patch: SlotPatch): Promise<SlotView> {
  const { runtime, userId } = caller;
  return caller.change(async (change) => {
    const { slots, isOwner } = await resolveSlots(runtime, change);
    const shown = slots.find(({ slot }) => slot === key);
    if (!shown && slots.length >= MOST_SLOTS) {
      throw new AppError("invalid", `You can have ${MOST_SLOTS} slots. Remove one first.`);
    }
    const isShared = shown?.source === "owner";
    if (isShared && !pastedKey(patch) && !patch.baseUrl) {
      throw new AppError(
        "forbidden",
        "Only the owner can change this slot. Give a key of your own to replace it for yourself.",
      );
    }
    const current = isShared ? undefined : shown;
    const next = applyPatch(key, current, patch);
    const { apiKey, source: _source, trusted: _trusted, barred: _barred, ...row } = next;
    if (!isOwner) requireMemberMayUse(row.baseUrl, runtime.config.allowHosts);

    // A key from the environment stays there, so that changing it there still works.
    const inherited = runtime.environmentSlots.some(
      (slot) => isOwner && slot.apiKey && slot.apiKey === current?.apiKey && isSameHost(slot, row),
    );
    if (inherited && !apiKey) {
      throw new AppError("conflict", "This key comes from the server's environment. Remove it there.");
    }
    const isStored = apiKey && (pastedKey(patch) || !inherited);
    const sealedKey = isStored ? runtime.keys.seal(apiKey, keyBinding(userId, row.baseUrl)) : null;
    // A member cannot delete a, b or c, so giving up the key is their way back to the owner's slot.
    const givesUp =
      !isOwner && Object.hasOwn(CORE_SLOTS, key) && removesKey(patch) && next.model && !isReady(next);
    if (givesUp) removeSlot(change, key);
    else putSlot(change, { ...row, sealedKey });
    change.audit(
      decision("slot.saved", {
        facts: {
          slot: key,
          provider: row.provider,
          model: row.model,
          keyChanged: apiKey !== current?.apiKey,
        },
        content: { baseUrl: row.baseUrl },
      }),
    );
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
    change.audit(decision("slot.deleted", { facts: { slot: key } }));
  });
}
