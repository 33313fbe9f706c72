import { useEffect, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";

/** Without a conversation, the key of this device's last choice. */
export const slotKey = (userId: string, conversationId?: string) =>
  ["a0p:slot", userId, conversationId].filter(Boolean).join(":");

/**
 * Only the user's own choice is kept, never the slot that happened to answer. A conversation keeps its
 * choice, and a new one takes the last. No slot is Default.
 */
export function useSlotChoice(userId: string, conversationId: string | undefined, slots: SlotChoice[]) {
  const [openedAs] = useState(conversationId);
  const [choice, setChoice] = useState<string | null>();
  useEffect(() => setChoice(localStore.read(slotKey(userId, openedAs))), [userId, openedAs]);
  useEffect(() => {
    if (conversationId && choice !== undefined) localStore.write(slotKey(userId, conversationId), choice);
  }, [userId, conversationId, choice]);

  function choose(slot: string | null) {
    setChoice(slot);
    localStore.write(slotKey(userId), slot);
  }
  return [slotChoices(slots).find(({ slot }) => slot === choice), choose] as const;
}
