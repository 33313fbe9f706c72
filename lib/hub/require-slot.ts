import { AppError } from "@/engine/errors";
import { requireKey } from "@/lib/providers/resolve-slots";
import { isReady, type SlotConfig } from "@/lib/providers/slot-config";

/** No other slot ever stands in for the one that was named. */
export function requireSlot(slots: readonly SlotConfig[], key: string): SlotConfig {
  requireKey(slots, key);
  const named = slots.find(({ slot }) => slot === key);
  if (named) return named;
  const ready = slots.filter(isReady).map(({ slot, model }) => `${slot} (${model})`);
  throw new AppError(
    "invalid",
    `There is no slot "${key}". The slots that are ready: ${ready.join(", ") || "none"}.`,
  );
}
