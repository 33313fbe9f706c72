import type { Scope } from "@/db/scope";
import { readSlotRows, type SlotRow } from "@/db/stores/slots";
import { AppError } from "@/engine/errors";
import { slotBarred } from "@/engine/members/barred";
import { createRedactor, type Redactor } from "@/engine/text/redact";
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
  const { isOwner, barred, rows } = await readSlotRows(scope);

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
    ...Object.entries(CORE_SLOTS).map(([slot, provider]) => ({
      ...defaultSlot(slot, provider),
      barred: barred.includes(slot),
    })),
    ...(isOwner
      ? owners
      : owners
          .filter((each) => isReady(each) && !barred.includes(each.slot))
          .map((slot) => ({ ...slot, source: "owner" as const }))),
    ...stored.filter(({ trusted }) => !trusted),
  ];
  const slots = [...new Map(layers.map((slot) => [slot.slot, slot])).values()];
  return {
    slots: slots.sort((a, b) => a.slot.localeCompare(b.slot)),
    isOwner,
    redact: createRedactor([...runtime.secrets, ...stored.flatMap(({ apiKey }) => apiKey ?? [])]),
  };
}

export function notReady({ slot, label, barred }: SlotConfig): AppError {
  if (barred) return slotBarred(slot);
  return new AppError(
    "not_configured",
    `${label} (slot ${slot}) has no API key yet. Add one under Account → Models.`,
  );
}

/** A slot that is there but has no key is a mistake to mend. One that is gone is for the router to stand in for. */
export function requireKey(slots: readonly SlotConfig[], wanted: string | null | undefined): void {
  const named = slots.find(({ slot }) => slot === wanted);
  if (named && !isReady(named)) throw notReady(named);
}
