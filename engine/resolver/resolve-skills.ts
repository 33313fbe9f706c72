import { APPROVAL_GATE, GATE_REF } from "./binding";
import { skillRef } from "./catalogue";
import { BY_DEFAULT, CORE, type Layers, withAvailability } from "./layers";
import type { SkillItem } from "./resolution";

export interface SkillsInForce {
  isOn: boolean;
  approved: readonly { id: string; name: string }[];
}

/** No binding is looked at, so none can remove it. */
const gate = (writeLike: boolean): SkillItem => ({
  ref: GATE_REF,
  label: "Asking for your approval",
  skill_name: APPROVAL_GATE,
  class: "runtime-core",
  ...CORE,
  available: writeLike,
  reason: writeLike ? "write-like-flow" : "read-only-flow",
});

export function resolveSkills(layers: Layers, { isOn, approved }: SkillsInForce, writeLike: boolean) {
  const start = layers.privately(BY_DEFAULT);
  const skills = approved.map(({ id, name }): SkillItem => {
    const ref = skillRef(id);
    const ruled = withAvailability(layers.rule(ref, start), isOn ? undefined : "switched-off");
    return { ref, label: name, skill_name: name, class: "scoped-workflow", ...ruled };
  });
  return [gate(writeLike), ...skills];
}
