import { EVERY_SLOT, isLast, type PresetView, STAGE_INPUTS, type Stage } from "./preset";

function slotInWords(slot: string | null): string {
  if (slot === null) return "your chat model";
  return slot === EVERY_SLOT ? "every ready slot" : `slot ${slot}`;
}

function describeStage(stage: Stage, usualSeconds: number): string {
  const { order, role, slot, input, weight, timeoutSeconds, instructions } = stage;
  const facts = [
    `reads ${STAGE_INPUTS[input].toLowerCase()}`,
    role === "draft" && `weight ${weight}`,
    !isLast(stage) && `timeout ${timeoutSeconds ?? usualSeconds} s`,
    instructions && `instructions ${JSON.stringify(instructions)}`,
  ];
  return `  ${order}. ${role} by ${slotInWords(slot)}: ${facts.filter(Boolean).join(", ")}`;
}

/** A preset as the model is told of it. */
export function describePreset(preset: PresetView, usualSeconds: number): string {
  const { name, description, stages, isDefault, notReady } = preset;
  return [
    `${name}${isDefault ? " (the default)" : ""}${description && `: ${description}`}`,
    ...stages.map((stage) => describeStage(stage, usualSeconds)),
    ...notReady.map((slot) => `  Slot ${slot} is not ready.`),
  ].join("\n");
}
