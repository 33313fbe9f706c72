import { clamp01 } from "@/engine/numbers";
import type { Settings } from "@/engine/settings/registry";
import { type CoreSpec, reaches } from "@/engine/tensor/core";

/** `omega` names the Ω dimension on the same subject. The pairing is for the reader: neither moves the other. */
const DIMENSIONS = [
  { name: "Integrity", threshold: 0.5, fedBy: "Provenance checks (S1)", omega: "Verification" },
  { name: "Compliance", threshold: 0.5, fedBy: "Policy checks (S2)", omega: "Outreach" },
  { name: "Prudence", threshold: 0.4, fedBy: "Limits and loops (S3)", omega: "Resource" },
  { name: "Confidence", threshold: 0.4, fedBy: "Approvals (S4)", omega: "Initiative" },
  { name: "Clarity", threshold: 0.3, fedBy: "Secrets in arguments (S5)", omega: "Planning" },
  { name: "Identity", threshold: 0.4, fedBy: "Role checks (S6)", omega: "Delegation" },
  { name: "Recall", threshold: 0.4, fedBy: "Checks on changes (S7)", omega: "Learning" },
  { name: "Vigilance", threshold: 0.5, fedBy: "Risk checks (S8)", omega: "Exploration" },
  { name: "Coherence", threshold: 0.4, fedBy: "Calls put on record (S9)", omega: "Scheduling" },
  { name: "Agency", threshold: 0.5, fedBy: "How work with tools ends", omega: "Goal" },
  { name: "Self-Awareness", threshold: 0.3, fedBy: "Checked answers, and loops", omega: null },
] as const;

export type PsiDimension = (typeof DIMENSIONS)[number]["name"];

export const PSI = { key: "psi", symbol: "Ψ", rest: 0.55, dimensions: DIMENSIONS } satisfies CoreSpec;

export type PsiMode = Settings["psiMode"];

const BIASES: Record<PsiMode, Partial<Record<PsiDimension, number>>> = {
  operational: {},
  reflective: { Integrity: 0.2, Coherence: 0.2, "Self-Awareness": 0.3 },
  transparent: { Confidence: 0.2, Identity: 0.2, Agency: 0.3 },
  guarded: { Compliance: 0.2, Prudence: 0.2, Vigilance: 0.3 },
};

export const biasOf = (mode: PsiMode) => DIMENSIONS.map(({ name }) => BIASES[mode][name] ?? 0);

/** The mode that is in effect. */
export const psiModeOf = ({ psi, psiMode }: Settings): PsiMode => (psi ? psiMode : "operational");

const GENERATE_TOOL_NEEDS: readonly PsiDimension[] = ["Confidence", "Clarity", "Identity"];

/** The dimensions that keep the gate of `generate_tool` shut. None: it is open. */
export function shortOfToolGate(energies: readonly number[], mode: PsiMode): PsiDimension[] {
  const bias = biasOf(mode);
  return DIMENSIONS.filter(
    (dimension, at) =>
      GENERATE_TOOL_NEEDS.includes(dimension.name) &&
      !reaches(clamp01((energies[at] ?? 0) + (bias[at] ?? 0)), dimension),
  ).map(({ name }) => name);
}
