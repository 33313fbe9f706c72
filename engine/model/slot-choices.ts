import { AUTO_SLOT, type SlotView } from "./slot";

export type SlotChoice = Pick<SlotView, "slot" | "label" | "model">;

const AUTO: SlotChoice = { slot: AUTO_SLOT, label: "Auto", model: "learns which works best" };

/** The ready slots, after Auto if there is anything for it to choose between. */
export function slotChoices(slots: SlotChoice[]): SlotChoice[] {
  return slots.length > 1 && !slots.some(({ slot }) => slot === AUTO_SLOT) ? [AUTO, ...slots] : slots;
}
