import { AppError } from "@/engine/errors";
import { noModel } from "@/engine/router/route-call";
import { clipLine } from "@/engine/text/clip";
import { openModel } from "@/lib/providers/open-model";
import { requireKey, resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady, type SlotConfig } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";

/** By its key, else by its model's id. A name that fits none is never replaced. */
export function findSlot(slots: SlotConfig[], name: string): SlotConfig {
  requireKey(slots, name);
  const ready = slots.filter(isReady);
  const named = ready.find(({ slot }) => slot === name) ?? ready.find(({ model }) => model === name);
  if (named) return named;
  const known = ready.map(({ slot, model }) => `${slot} (${model})`).join(", ") || "none";
  throw new AppError(
    "not_found",
    `There is no model "${clipLine(name, 80)}". The slots that are ready: ${known}.`,
  );
}

/** The one that chat starts from. */
export function defaultSlotOf(slots: SlotConfig[], chatSlot: string | null): SlotConfig {
  const ready = slots.filter(isReady);
  const slot =
    ready.find(({ slot }) => slot === chatSlot) ?? ready.find(({ slot }) => slot === "a") ?? ready[0];
  if (!slot) throw noModel();
  return slot;
}

/** The slots that can be called, the owner's included. */
export async function listModels(user: UserRuntime) {
  const { slots } = await resolveSlots(user.runtime, user);
  return Promise.all(
    slots.filter(isReady).map(async (config) => {
      const { slot, label, provider, model, source } = config;
      const { contextWindow = null } = await openModel(user.runtime, config);
      return { slot, label, provider, model, source, contextWindow };
    }),
  );
}
