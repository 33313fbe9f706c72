import { AppError } from "@/engine/errors";
import type { SlotView } from "@/engine/model/slot";
import { clipLine } from "@/engine/text/clip";
import { checkStages } from "./check-stages";
import { EVERY_SLOT, PRESET_LIMITS, type Preset, type Stage } from "./preset";

type Slot = Pick<SlotView, "slot" | "label" | "provider" | "model" | "ready">;

/** By its key, or by a word of its name, provider or model, such as "gemini". */
function slotNamed(name: string, candidates: readonly Slot[], preset: Preset): string {
  const wanted = name.trim().toLowerCase();
  const words = ({ label, provider, model }: Slot) =>
    [label, provider, model].flatMap((text) => [
      text.toLowerCase(),
      ...text.toLowerCase().split(/[^\p{L}\p{N}]+/u),
    ]);
  const byKey = candidates.filter(({ slot }) => slot === wanted);
  const [found, another] =
    byKey.length > 0 ? byKey : candidates.filter((slot) => wanted && words(slot).includes(wanted));
  if (found && !another) return found.slot;
  const known = candidates.map(({ slot, label }) => `${slot} (${label})`).join(", ");
  const how = found ? "more than one" : "none";
  throw new AppError(
    "invalid",
    `“${clipLine(name, 40)}” names ${how} of the drafts of ${preset.name}. Use a slot's key: ${known}.`,
  );
}

/** The preset with these weights on its drafts. A model that is not named keeps its weight. */
export function weigh(
  preset: Preset,
  weights: Record<string, number | undefined>,
  { slots, chatSlot }: { slots: readonly Slot[]; chatSlot: string },
): Preset {
  const drafts = preset.stages.filter(({ role }) => role === "draft");
  if (drafts.length === 0)
    throw new AppError(
      "invalid",
      `${preset.name} has no drafts to weigh. Name a preset that has, such as a0 Dual.`,
    );
  const slotOf = (stage: Stage) => stage.slot ?? chatSlot;
  const candidates = slots.filter(({ slot, ready }) =>
    drafts.some((draft) => slotOf(draft) === slot || (draft.slot === EVERY_SLOT && ready)),
  );

  let { stages } = preset;
  for (const [name, weight] of Object.entries(weights)) {
    if (weight === undefined) continue;
    const slot = slotNamed(name, candidates, preset);
    const isOwn = (stage: Stage) => stage.role === "draft" && slotOf(stage) === slot;
    const hasOwn = stages.some(isOwn);
    stages = stages.flatMap((stage) => {
      if (isOwn(stage)) return { ...stage, weight };
      // One of "every slot" gets a draft of its own, which takes its place there.
      return stage.slot === EVERY_SLOT && !hasOwn ? [{ ...stage, slot, weight }, stage] : stage;
    });
  }
  const tooMany =
    stages.length > PRESET_LIMITS.stages ? [`A preset may hold ${PRESET_LIMITS.stages} stages`] : [];
  const [problem] = [...tooMany, ...checkStages(stages)];
  if (problem) throw new AppError("invalid", `${problem}.`);
  return { ...preset, stages };
}
