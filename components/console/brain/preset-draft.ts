import { EVERY_SLOT, isLast, newStage, PRESET_LIMITS, type Preset, type Stage } from "@/engine/brain/preset";
import type { SlotView } from "@/engine/model/slot";
import { sliceWhole } from "@/engine/text/clip";

export type SlotName = Pick<SlotView, "slot" | "label" | "ready">;

/** A preset in the editor. One without an id is yet to be stored. */
export type PresetDraft = Omit<Preset, "id"> & { id?: string };

export function modelName(slot: string | null, slots: readonly SlotName[]): string {
  if (slot === null) return "Your chat model";
  if (slot === EVERY_SLOT) return "Every ready model";
  const label = slots.find((each) => each.slot === slot)?.label;
  return label ? `${label} (${slot})` : `Slot ${slot}`;
}

export function copyOf({ name, description, stages }: Preset, others: readonly Preset[]): PresetDraft {
  for (let nth = 1; ; nth++) {
    const ending = nth === 1 ? " copy" : ` copy ${nth}`;
    const free = sliceWhole(name, 0, PRESET_LIMITS.nameChars - ending.length) + ending;
    if (!others.some((other) => other.name === free)) return { name: free, description, stages };
  }
}

/** Takes out what the stage's role has no use for. */
export function fittedToRole(stage: Stage): Stage {
  const { role, slot, weight, timeoutSeconds } = stage;
  return {
    ...stage,
    slot: slot === EVERY_SLOT && role !== "draft" ? null : slot,
    weight: role === "draft" ? weight : 1,
    timeoutSeconds: isLast(stage) ? null : timeoutSeconds,
  };
}

/** A further draft, beside the others or just before the last stage, which is made to read it. */
export function withNewDraft(stages: readonly Stage[], slots: readonly SlotName[]): Stage[] {
  const drafts = stages.filter(({ role }) => role === "draft");
  const slot =
    slots.find((each) => each.ready && !drafts.some((draft) => draft.slot === each.slot))?.slot ?? null;
  const sibling = drafts.at(-1);
  if (sibling)
    return stages.toSpliced(
      stages.indexOf(sibling) + 1,
      0,
      newStage(sibling.order, "draft", slot, sibling.input),
    );
  const last = stages.find(isLast);
  const draft = newStage(last?.order ?? 1, "draft", slot);
  const before = stages.filter((stage) => stage !== last);
  return [...before, draft, ...(last ? [{ ...last, order: last.order + 1, input: "all" as const }] : [])];
}
