import type { Scope } from "@/db/scope";
import { readSlotRows, type SlotRow } from "@/db/stores/slots";
import { AppError } from "@/engine/errors";
import { createRedactor, type Redactor } from "@/engine/text/redact";
import type { Notice } from "@/engine/turn/chat-message";
import type { Runtime } from "@/lib/runtime/runtime";
import { CORE_SLOTS, defaultSlot, isReady, originOf, type SlotConfig } from "./slot-config";

export interface UserSlots {
  /** In order of their keys. */
  slots: SlotConfig[];
  isOwner: boolean;
  /** Removes every key that these slots, or the environment, hold. */
  redact: Redactor;
}

/** A sealed key opens only for the user and the host that it was saved for. */
export const keyBinding = (userId: string, baseUrl: string) => `slot:${userId}:${originOf(baseUrl)}`;

/** A user's own slots lie over the owner's, those over the environment's, and those over the empty a, b and c. */
export async function resolveSlots(runtime: Runtime, scope: Scope): Promise<UserSlots> {
  const { isOwner, rows } = await readSlotRows(scope);

  const open = ({ userId, sealedKey, ...row }: SlotRow): SlotConfig => {
    const trusted = isOwner || userId !== scope.userId;
    const sameHost = runtime.environmentSlots.find(
      ({ baseUrl }) => originOf(baseUrl) === originOf(row.baseUrl),
    );
    const apiKey = sealedKey ? runtime.keys.unseal(sealedKey, keyBinding(userId, row.baseUrl)) : undefined;
    return { ...row, apiKey: apiKey ?? (trusted ? sameHost?.apiKey : undefined), source: "own", trusted };
  };
  const stored = rows.map(open);
  const owners = [...runtime.environmentSlots, ...stored.filter(({ trusted }) => trusted)];
  const layers: SlotConfig[] = [
    ...Object.entries(CORE_SLOTS).map(([slot, provider]) => defaultSlot(slot, provider)),
    ...(isOwner ? owners : owners.filter(isReady).map((slot) => ({ ...slot, source: "owner" as const }))),
    ...stored.filter(({ trusted }) => !trusted),
  ];
  const slots = [...new Map(layers.map((slot) => [slot.slot, slot])).values()];
  return {
    slots: slots.sort((a, b) => a.slot.localeCompare(b.slot)),
    isOwner,
    redact: createRedactor([...runtime.secrets, ...stored.flatMap(({ apiKey }) => apiKey ?? [])]),
  };
}

export function notReady({ slot, label }: SlotConfig): AppError {
  return new AppError(
    "not_configured",
    `${label} (slot ${slot}) has no API key yet. Add one under Account → Models.`,
  );
}

/** The slot that was asked for, else the first that is ready. */
export function chooseSlot(
  slots: SlotConfig[],
  wanted: string | undefined,
): { slot: SlotConfig; notice?: Notice } {
  const named = slots.find(({ slot }) => slot === wanted);
  if (named && !isReady(named)) throw notReady(named);
  const slot = named ?? slots.find((each) => each.slot === "a" && isReady(each)) ?? slots.find(isReady);
  if (!slot)
    throw new AppError("not_configured", "No model is set up yet. Add an API key under Account → Models.");
  if (named || !wanted) return { slot };
  const text = `There is no slot "${wanted}", so ${slot.label} (slot ${slot.slot}) answered.`;
  return { slot, notice: { level: "hmmm", code: "slot_fallback", text } };
}
