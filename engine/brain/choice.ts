import type { SlotChoice } from "@/engine/model/slot-choices";
import type { PresetView } from "./preset";

/** The preset that is the plain turn. It cannot be edited, so it never has to be read. */
export const PLAIN = "quick";
export const DUAL = "dual";

export const SET_PRESET = "set_brain_preset";

// Neither can be a slot's key, which is at most eight letters and digits.
const SYNTHESIS = "synthesis";
const PREFIX = "brain:";

/** What asks for a preset in place of a slot. */
const choiceOf = (presetId: string) => (presetId === DUAL ? SYNTHESIS : PREFIX + presetId);

export interface PresetChoice extends SlotChoice {
  id: string;
  isDefault: boolean;
}

/** A preset as a picker offers it beside the slots. */
export function presetChoice({ id, name, isDefault, notReady }: PresetView): PresetChoice {
  const model = notReady.length > 0 ? `needs slot ${notReady.join(", ")}` : name;
  return { id, isDefault, slot: choiceOf(id), label: name, model };
}

function presetIn(choice: string | null | undefined): string | undefined {
  if (choice === SYNTHESIS) return DUAL;
  return choice?.startsWith(PREFIX) ? choice.slice(PREFIX.length) : undefined;
}

/** What a turn was asked for: a slot, or a preset. Without either it takes the `usual` preset. */
export function readChoice(choice: string | null, usual: string | undefined) {
  const named = presetIn(choice);
  const presetId = choice ? named : usual;
  return {
    askedSlot: named === undefined ? choice : null,
    presetId: presetId === PLAIN ? undefined : presetId,
  };
}
