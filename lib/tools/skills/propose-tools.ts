import { z } from "zod";
import { AppError } from "@/engine/errors";
import { whyNoProposal } from "@/engine/skills/finished-task";
import { SKILL_TOOLS } from "@/engine/skills/skill";
import { PROPOSE_TRAIT, TRAIT_LIMITS } from "@/engine/traits/trait";
import { proposeSkill } from "@/lib/skills/propose";
import { newSkill } from "@/lib/skills/schemas";
import { proposeTrait } from "@/lib/traits/propose";
import { traitText } from "@/lib/traits/schemas";
import { defineTool, type ToolContext } from "../context";

const WAITS = "It has no effect until the user approves it, which you cannot do. The chat shows them a link.";

export const skillOffer = newSkill
  .pick({ name: true, description: true, instructions: true, keywords: true })
  .extend({
    newVersion: z.boolean().optional().describe("It improves the approved skill of this name"),
  });

export async function offerSkill(proposal: z.output<typeof skillOffer>, context: ToolContext) {
  const { name, version } = await proposeSkill(context, proposal);
  return { text: `Version ${version} of ${name} is proposed. ${WAITS}` };
}

export const proposeSkillTool = defineTool({
  name: SKILL_TOOLS.propose,
  description:
    "Offer the method of the multi-step task that you have just finished as a reusable skill, for the user to " +
    `approve. Call ${SKILL_TOOLS.search} first. Write general steps, without secrets or this task's particulars.`,
  input: skillOffer,
  effect: "engine",
  capability: "engine",
  isOn: ({ skills, skillProposals }) => skills && skillProposals,
  summarize: ({ name }) => `Propose the skill ${name}`,

  async run(proposal, context) {
    const refusal = whyNoProposal(context.answerSoFar());
    if (refusal) throw new AppError("conflict", refusal);
    return offerSkill(proposal, context);
  },
});

export const proposeTraitTool = defineTool({
  name: PROPOSE_TRAIT,
  description:
    "Offer a lasting preference about your tone or manner as a trait, such as “Prefers short answers”, for the " +
    `user to approve. At most ${TRAIT_LIMITS.chars} characters. The evidence must be the user's exact words.`,
  input: z.object({
    trait: traitText,
    evidence: z
      .string()
      .max(TRAIT_LIMITS.quoteChars)
      .describe("A quotation from one of the user's messages here"),
  }),
  effect: "engine",
  capability: "engine",
  isOn: ({ traits, traitProposals }) => traits && traitProposals,
  summarize: ({ trait }) => `Propose a trait: ${trait}`,

  async run({ trait, evidence }, context) {
    await proposeTrait(context, trait, evidence);
    return { text: `The trait is proposed. ${WAITS}` };
  },
});
