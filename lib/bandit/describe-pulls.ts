import type { ArmId, Pull } from "@/engine/bandit/arm";

const DOMAIN_WORDS = { model: "slot ", tool: "", ptca_route: "PTCA ", pcna_route: "PCNA " };

export const describeArm = ({ domain, name }: ArmId) => DOMAIN_WORDS[domain] + name;

export const describePulls = (pulls: readonly Pull[]) =>
  pulls.map((given) => `${describeArm(given)} ${given.reward.toFixed(2)}`).join(", ");
