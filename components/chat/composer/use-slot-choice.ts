import { useEffect, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { type PresetChoice, SET_PRESET } from "@/engine/brain/choice";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";
import type { ChatMessage } from "@/engine/turn/chat-message";

/** Without a conversation, the key of this device's last choice. */
export const slotKey = (userId: string, conversationId?: string) =>
  ["a0p:slot", userId, conversationId].filter(Boolean).join(":");

/** The id of the call with which the latest answer set a preset, if it did. */
function lastSwitch(messages: ChatMessage[]): string | undefined {
  const parts = messages.findLast(({ role }) => role === "assistant")?.parts ?? [];
  return parts
    .filter((part) => part.type === "dynamic-tool")
    .findLast(({ toolName, state }) => toolName === SET_PRESET && state === "output-available")?.toolCallId;
}

/**
 * Only the user's own choice is kept, never the slot that happened to answer. A conversation keeps its
 * choice, and a new one takes the last. No slot is Default.
 */
export function useSlotChoice(
  userId: string,
  conversationId: string | undefined,
  slots: SlotChoice[],
  { presets, messages }: { presets: PresetChoice[]; messages: ChatMessage[] },
) {
  const [openedAs] = useState(conversationId);
  const [choice, setChoice] = useState<string | null>();
  useEffect(() => setChoice(localStore.read(slotKey(userId, openedAs))), [userId, openedAs]);
  useEffect(() => {
    if (conversationId && choice !== undefined) localStore.write(slotKey(userId, conversationId), choice);
  }, [userId, conversationId, choice]);

  // A preset that the agent has set, with the user's consent, takes the place of their choice, once.
  const switchedBy = lastSwitch(messages);
  useEffect(() => {
    const key = `${slotKey(userId, conversationId)}:switched`;
    if (!switchedBy || localStore.read(key) === switchedBy) return;
    localStore.write(key, switchedBy);
    setChoice(null);
  }, [userId, conversationId, switchedBy]);

  function choose(slot: string | null) {
    setChoice(slot);
    localStore.write(slotKey(userId), slot);
  }
  return [[...slotChoices(slots), ...presets].find(({ slot }) => slot === choice), choose] as const;
}
