import { findOwnConversation, setPreset } from "@/db/stores/conversations";
import { SET_PRESET } from "@/engine/brain/choice";
import { brainOf } from "@/engine/brain/parts";
import type { PresetView } from "@/engine/brain/preset";
import { notFound } from "@/engine/errors";
import { type AnswerPart, allCallsOf } from "@/engine/turn/entry";
import type { UserRuntime } from "@/lib/runtime/caller";
import { changeEvent } from "./change-event";
import { findPreset, listPresets } from "./presets";

/** From its next message on, unless that message names a slot. */
export function setConversationPreset(user: UserRuntime, conversationId: string, id: string): Promise<void> {
  return user.change(async (change) => {
    if (!(await findPreset(change, id))) throw notFound("preset");
    setPreset(change, conversationId, id);
    change.audit(changeEvent("preset.chosen", { refs: [id] }, { conversationId }));
  });
}

/** The one that this answer has switched to, else the one that it follows, else the conversation's, else the default. */
export async function activePreset(
  user: UserRuntime,
  conversationId: string,
  answer: readonly AnswerPart[],
): Promise<PresetView> {
  const [presets, conversation] = await Promise.all([
    listPresets(user),
    findOwnConversation(user, conversationId),
  ]);
  const switched = allCallsOf(answer).some(({ name, state }) => name === SET_PRESET && state === "done");
  const wanted = (!switched && brainOf(answer)?.presetId) || conversation?.presetId;
  const active = presets.find(({ id }) => id === wanted) ?? presets.find(({ isDefault }) => isDefault);
  if (!active) throw notFound("preset");
  return active;
}
