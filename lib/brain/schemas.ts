import { z } from "zod";
import { checkStages } from "@/engine/brain/check-stages";
import {
  EVERY_SLOT,
  PRESET_LIMITS,
  STAGE_INPUTS,
  STAGE_ROLES,
  type StageInput,
  type StageRole,
} from "@/engine/brain/preset";
import { cleanText } from "@/engine/text/clean-text";
import { textLine } from "@/lib/http/common-schemas";
import { slotKey } from "@/lib/providers/slot-schemas";

const oneOf = <Value extends string>(values: Value[]) =>
  z.enum(values, { error: `must be one of ${values.join(", ")}` });

function wholeNumber(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, error).max(max, error);
}

const WEIGHT = `must be a number from 0 to ${PRESET_LIMITS.weight}`;
export const weight = z.number({ error: WEIGHT }).min(0, WEIGHT).max(PRESET_LIMITS.weight, WEIGHT);

const SLOT = `must be a slot's key, "${EVERY_SLOT}" for every slot, or null for the chat model`;

const stage = z.strictObject({
  order: wholeNumber(1, 99).describe("Stages of one order run together"),
  slot: z
    .string({ error: SLOT })
    .refine((slot) => slot === EVERY_SLOT || slotKey.safeParse(slot).success, SLOT)
    .nullable()
    .default(null)
    .describe(`A slot's key, "${EVERY_SLOT}" for every slot that is ready, or null for the chat model`),
  role: oneOf(Object.keys(STAGE_ROLES) as StageRole[]),
  input: oneOf(Object.keys(STAGE_INPUTS) as StageInput[]).default("conversation"),
  timeoutSeconds: wholeNumber(PRESET_LIMITS.seconds.min, PRESET_LIMITS.seconds.max)
    .nullable()
    .default(null)
    .describe("Null is the setting `synthesisSeconds`"),
  weight: weight.default(1).describe("A draft's say in the merge. At 0 it is not asked"),
  instructions: z
    .string({ error: "must be text" })
    .overwrite((text) => cleanText(text).trim())
    .max(PRESET_LIMITS.instructionChars, `must be at most ${PRESET_LIMITS.instructionChars} characters`)
    .default(""),
});

export const presetName = textLine(PRESET_LIMITS.nameChars).min(1, "cannot be empty");

export const presetBody = z
  .object({
    name: presetName,
    description: textLine(PRESET_LIMITS.descriptionChars).default(""),
    stages: z
      .array(stage, { error: "must be a list" })
      .min(1, "needs at least one stage")
      .max(PRESET_LIMITS.stages, `may hold at most ${PRESET_LIMITS.stages} stages`),
  })
  .superRefine(
    ({ stages }, context) => {
      for (const message of checkStages(stages)) context.addIssue({ code: "custom", message });
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export type PresetBody = z.infer<typeof presetBody>;

export const presetReply = z.object({
  id: z.string().describe('As the `slot` of a message it is "brain:" and this id'),
  name: z.string(),
  description: z.string(),
  stages: z.array(stage),
  builtIn: z.boolean(),
  edited: z.boolean().describe("A built-in one that has been changed"),
  isDefault: z.boolean(),
  notReady: z.array(z.string()).describe("The slots that it names and that cannot take a turn"),
});
