import { z } from "zod";
import { ACTION_WORDS, DEFAULT_ROUNDS, HUB_LIMITS, PATTERN_IDS, PATTERNS } from "./patterns";

const slot = z.string().trim().max(64);

const fromOneTo = (most: number) => {
  const error = `must be a whole number from 1 to ${most}`;
  return z.int({ error }).min(1, error).max(most, error);
};

/** Who takes part in a run, and how: all of a request but its question. */
export const lineUpSchema = z
  .object({
    pattern: z.enum(PATTERN_IDS),
    slots: z
      .array(slot)
      .min(1, "must name at least one slot")
      .max(HUB_LIMITS.slots, `must name at most ${HUB_LIMITS.slots} slots`)
      .describe(`1 to ${HUB_LIMITS.slots} slots' keys. One may come twice, with two personas`),
    slotContexts: z
      .array(z.string().max(HUB_LIMITS.personaChars).nullable())
      .nullish()
      .describe("A persona for each slot, in order, and then the synthesizer's or the game master's"),
    rounds: fromOneTo(HUB_LIMITS.rounds)
      .nullish()
      .describe(`For the rooms and roleplay: at most ${HUB_LIMITS.rounds}, by default ${DEFAULT_ROUNDS}`),
    synthSlot: slot.nullish().describe("The synthesizer. room_synthesized needs it"),
    dmSlot: slot.nullish().describe("The game master. roleplay needs it"),
    useInitiative: z.boolean().nullish().describe("False: players act in the order of slots"),
    allowReactions: z.boolean().nullish().describe("True: the other players react to each action"),
    actionWordLimit: fromOneTo(HUB_LIMITS.actionWords)
      .nullish()
      .describe(`How many words a player is asked to keep to. By default ${ACTION_WORDS}`),
  })
  .superRefine((lineUp, context) => {
    const { host } = PATTERNS[lineUp.pattern];
    if (host && !lineUp[host.argument])
      context.addIssue({
        code: "custom",
        path: [host.argument],
        message: `is required for ${lineUp.pattern}`,
      });
    if (lineUp.slotContexts?.slice(lineUp.slots.length + 1).some(Boolean))
      context.addIssue({ code: "custom", path: ["slotContexts"], message: "has more personas than slots" });
  });

export type LineUp = z.infer<typeof lineUpSchema>;
