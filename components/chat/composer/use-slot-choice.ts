import { useEffect, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import type { SlotView } from "@/engine/model/slot";

/** Without a conversation, the key of this device's last choice. */
export const slotKey = (userId: string, conversationId?: string) =>
  ["a0p:slot", userId, conversationId].filter(Boolean).join(":");

/**
 * Only the user's own choice is kept, never the slot that happened to answer. A conversation keeps its
 * choice, and a new one takes the last. No slot is Automatic.
 */
export function useSlotChoice(userId: string, conversationId: string | undefined, slots: SlotView[]) {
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
  return [slots.find(({ slot }) => slot === choice), choose] as const;
}
