import { z } from "zod";
import { DEPTH, MOST_STATE } from "@/engine/subcore/depths";
import { CORES, SIGNALS } from "@/engine/subcore/signals";

/** No two states lie further apart. */
const MOST_TENSION = Math.ceil(MOST_STATE * Math.sqrt(DEPTH));

function vector(length: number, most: number) {
  const [each, all] = [`must be a number from 0 to ${most}`, `must be a list of ${length} numbers`];
  return z.array(z.number({ error: each }).min(0, each).max(most, each), { error: all }).length(length, all);
}

const INDEX = `must be a whole number from 0 to ${SIGNALS.length - 1}`;

const seed = z.strictObject({
  index: z
    .int({ error: INDEX })
    .min(0, INDEX)
    .max(SIGNALS.length - 1, INDEX),
  state: vector(DEPTH, MOST_STATE),
  sourceAffinity: vector(CORES.length, 1),
});

const payload = z.strictObject({
  seeds: z
    .array(seed)
    .max(SIGNALS.length, `may hold at most ${SIGNALS.length} seeds`)
    .refine(
      (seeds) => new Set(seeds.map(({ index }) => index)).size === seeds.length,
      "names one seed twice",
    ),
  heartbeat: z.int().min(0).describe("Beats of 30 s since 1970"),
  hash: z.string().max(64).describe("SHA-256, in lower-case hex, of the other fields in RFC 8785 form"),
});

export const toPhone = payload.extend({ direction: z.literal("server-to-phone") });

export const fromPhone = payload.extend({
  direction: z.literal("phone-to-server", { error: 'must be "phone-to-server"' }),
  tensionField: vector(SIGNALS.length, MOST_TENSION).optional(),
});

const numbers = z.array(z.number());
const moment = z.number().describe("Milliseconds since 1970");
const rows = z.array(numbers);

export const subCoreReply = z.object({
  enabled: z.boolean(),
  heartbeat: z.int(),
  knowsRhythm: z.boolean().describe("It has seen enough activity to tell a break"),
  seeds: z.array(
    z.object({
      index: z.int(),
      prime: z.int(),
      name: z.string(),
      watched: z.boolean(),
      sourceAffinity: numbers,
      lastWriteHeartbeat: z.int().nullable(),
    }),
  ),
  auditory: z.object({ deltas: rows, magnitudes: numbers, anomalies: numbers, coherence: z.number() }),
  visual: z.object({ pattern: numbers, topology: numbers, activations: numbers, coherence: z.number() }),
  memory: z.object({ states: rows, previousStates: rows, signatures: rows, staleness: numbers }),
  risk: z.object({ score: z.number(), asking: z.boolean().describe("Background work asks first") }),
  lastBreak: z
    .object({
      beganAt: moment,
      lastBurstAt: moment,
      causes: z.array(z.string()),
      cleared: z.boolean().optional(),
    })
    .nullable(),
  phone: z.object({ heartbeat: z.int(), tensionField: numbers }).nullable(),
});
