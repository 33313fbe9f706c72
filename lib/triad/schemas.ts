import { z } from "zod";
import { GOAL_LIMITS } from "@/engine/omega/goals";
import { SETTINGS } from "@/engine/settings/registry";
import type { CoreSpec } from "@/engine/tensor/core";
import { isCleanText } from "@/engine/text/clean-text";
import { instant } from "@/lib/http/common-schemas";

const { chars, lowest, highest } = GOAL_LIMITS;
const PRIORITY = `must be a whole number from ${lowest} to ${highest}`;
const AMOUNT = "must be a number from -1 to 1, since an energy lies between 0 and 1";

export const newGoal = z.object({
  description: z
    .string({ error: "must be text" })
    // On one line, a goal cannot pass for two, or for a0p's own words around it.
    .overwrite((text) => text.replace(/[\s\u0085]+/g, " ").trim())
    .refine(
      (text) => /[^\s\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/u.test(text),
      "must say what the goal is",
    )
    .max(chars, `must be at most ${chars} characters`)
    .refine(isCleanText, "holds a NUL byte or half of a character"),
  priority: z.int({ error: PRIORITY }).min(lowest, PRIORITY).max(highest, PRIORITY).default(5),
});

export const listDimensions = ({ dimensions }: CoreSpec) =>
  dimensions.map(({ name }, index) => `${index}=${name}`).join(", ");

const letters = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

/** A dimension may come as its name too. That is not declared, since Gemini refuses a union. */
export function boostOf(spec: CoreSpec) {
  const error = `must be one of ${listDimensions(spec)}`;
  const toIndex = (given: number | string) =>
    typeof given === "string"
      ? spec.dimensions.findIndex(({ name }, at) => given === String(at) || letters(given) === letters(name))
      : given;
  return z.object({
    dimension: z.preprocess(
      toIndex,
      z
        .int({ error })
        .min(0, error)
        .max(spec.dimensions.length - 1, error),
    ),
    amount: z.number({ error: AMOUNT }).min(-1, AMOUNT).max(1, AMOUNT),
  });
}

export const goalReply = z.object({
  id: z.string(),
  description: z.string(),
  priority: z.int(),
  setBy: z.enum(["user", "agent"]),
  createdAt: instant,
  completedAt: instant.optional(),
});

export const goalsReply = z.object({
  open: z.array(goalReply).describe("Highest priority first"),
  completed: z.array(goalReply).describe(`The latest ${GOAL_LIMITS.completed}`),
});

export const boostReply = z.object({
  dimension: z.int(),
  name: z.string(),
  before: z.number(),
  after: z.number(),
});

const numbers = z.array(z.number());

const coreReply = z.object({
  enabled: z.boolean(),
  shape: numbers,
  totalEnergy: z.number().describe("The mean of the dimensions' energies"),
  nodes: numbers.describe("The energy of each of the 53 nodes"),
  dimensions: z.array(
    z.object({
      index: z.int(),
      name: z.string(),
      energy: z.number().describe("From 0 to 1, with the mode's bias"),
      bias: z.number(),
      threshold: z.number(),
      reached: z.boolean(),
      fedBy: z.string(),
      phases: numbers.describe("The tensor's energy in each three hours of the day, from midnight UTC"),
      history: numbers.describe("Without the bias, oldest first"),
    }),
  ),
});

export const psiReply = coreReply.extend({
  mode: SETTINGS.psiMode.schema,
  pairings: z.array(
    z.object({ name: z.string(), sentinel: z.string().nullable(), omega: z.string().nullable() }),
  ),
  toolGate: z.object({ open: z.boolean(), short: z.array(z.string()) }),
});

export const omegaReply = coreReply.extend({ mode: SETTINGS.omegaMode.schema, goals: goalsReply });

const fieldReply = z.object({
  enabled: z.boolean(),
  shape: numbers,
  failedSentinels: z.array(z.string()),
  history: numbers.describe("The total energy of the latest requests, oldest first"),
  last: z
    .object({
      at: z.number().describe("Milliseconds since 1970"),
      routes: z.object({ ptca: z.string(), pcna: z.string() }),
      nodes: numbers,
      energy: z.object({ linear: z.number(), tensor: z.number(), total: z.number() }),
      grid: z.array(numbers).describe("Energy by sentinel and phase"),
      channelEnergies: numbers,
      phaseEnergies: numbers,
      used_context: z.looseObject({}),
    })
    .nullable(),
});

export const triadReply = z.object({ ptca: fieldReply, psi: psiReply, omega: omegaReply });
