import { OMEGA } from "@/engine/omega/omega";
import { consentToBoost } from "@/engine/policy/consent";
import { PSI } from "@/engine/psi/psi";
import type { CoreSpec } from "@/engine/tensor/core";
import { boostDimension } from "@/lib/triad/boost";
import { boostOf, listDimensions } from "@/lib/triad/schemas";
import { defineTool } from "../context";

function boostTool(name: string, spec: CoreSpec, tensor: string) {
  return defineTool({
    name,
    description:
      `Boost the energy of one dimension of ${tensor}, by an amount from -1 to 1. Crossing its threshold needs ` +
      `the user's approval. The dimensions are ${listDimensions(spec)}.`,
    input: boostOf(spec),
    effect: "engine",
    isOn: (settings) => settings[spec.key],
    summarize: ({ dimension, amount }) =>
      `Boost ${spec.dimensions[dimension]?.name} (${spec.symbol}) by ${amount}`,
    needsConsent: (boost, situation) => consentToBoost(spec, boost, situation),
    async run(boost, { user, conversationId }) {
      const boosted = await boostDimension(user, spec, boost, { by: "agent", conversationId });
      return { text: `${boosted.name} went from ${boosted.before} to ${boosted.after}.` };
    },
  });
}

export const boostDimensionTool = boostTool("boost_dimension", OMEGA, "Omega, the autonomy tensor");
export const boostPsiDimensionTool = boostTool("boost_psi_dimension", PSI, "Psi, the self-model tensor");
