import { useEffect, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import type { PresetChoice } from "@/engine/brain/choice";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";

/** Without a conversation, the key of this device's last choice. */
export const slotKey = (userId: string, conversationId?: string) =>
  ["a0p:slot", userId, conversationId].filter(Boolean).join(":");

/**
 * Only the user's own choice is kept, never the slot that happened to answer. A conversation keeps its
 * choice, and a new one takes the last. No slot is Default.
 */
export function useSlotChoice(
  userId: string,
  conversationId: string | undefined,
  slots: SlotChoice[],
  { presets, presetId }: { presets: PresetChoice[]; presetId: string | undefined },
) {
  const [openedAs] = useState(conversationId);
  const [choice, setChoice] = useState<string | null>();
  useEffect(() => setChoice(localStore.read(slotKey(userId, openedAs))), [userId, openedAs]);
  useEffect(() => {
    if (conversationId && choice !== undefined) localStore.write(slotKey(userId, conversationId), choice);
  }, [userId, conversationId, choice]);

  // The preset that the agent has just set, with the user's consent, takes the place of their earlier choice.
  const [knownPreset, setKnownPreset] = useState(presetId);
  if (presetId !== knownPreset) {
    setKnownPreset(presetId);
    setChoice(null);
  }

  function choose(slot: string | null) {
    setChoice(slot);
    localStore.write(slotKey(userId), slot);
  }
  return [[...slotChoices(slots), ...presets].find(({ slot }) => slot === choice), choose] as const;
}
