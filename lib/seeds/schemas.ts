import { z } from "zod";
import { SEED_COUNT, SEED_LIMITS } from "@/engine/seeds/seed";

const id = z.string().min(1).max(256);
/** The end of the year 9999. */
const LAST_INSTANT = 253_402_300_799_999;

export const storedLine = z.object({
  id,
  text: z.string().max(SEED_LIMITS.pinnedSummary),
  at: z.number().min(0).max(LAST_INSTANT).describe("Milliseconds since 1970"),
  sources: z
    .array(z.object({ conversationId: id, messageId: id, answerId: id }))
    .max(100)
    .describe("The turns that its words came from. None if it was typed or imported"),
  untrusted: z.boolean().optional().describe("It was written after reading outside content"),
});

const INDEX = `must be a whole number from 0 to ${SEED_COUNT - 1}`;
export const seedIndex = z
  .int({ error: INDEX })
  .min(0, INDEX)
  .max(SEED_COUNT - 1, INDEX);

/** In a path. Another number names no seed, which is a 404. */
export const seedParams = z.object({ index: z.coerce.number({ error: INDEX }).int(INDEX) });
export const lineParams = seedParams.extend({ lineId: id });
export const snapshotParams = z.object({
  id: z.coerce.number({ error: "must be a snapshot's number" }).int(),
});

export const label = z
  .string({ error: "must be text" })
  .trim()
  .max(SEED_LIMITS.label, `must be at most ${SEED_LIMITS.label} characters`);

/** The exact limit depends on the pin, and is checked once blank lines are out. */
export const summaryText = z
  .string({ error: "must be text" })
  .max(2 * SEED_LIMITS.pinnedSummary, `must be at most ${SEED_LIMITS.pinnedSummary} characters`);

const WEIGHT = "must be a number from 0 to 2";
export const weight = z.number({ error: WEIGHT }).min(0, WEIGHT).max(2, WEIGHT);
export const flag = z.boolean({ error: "must be true or false" });

export const seedPatch = z
  .strictObject({
    label: label.min(1, "must not be empty"),
    summary: summaryText,
    was: z
      .string()
      .describe("The summary that was edited. If the seed has changed since, the reply is a 409"),
    enabled: flag,
    pinned: flag,
    weight,
  })
  .partial()
  .refine(({ was: _was, ...changes }) => Object.keys(changes).length > 0, "Say what to change.");

export type SeedPatch = z.infer<typeof seedPatch>;

export const seedText = z.object({ text: summaryText.trim().min(1, "must not be empty") });

export const driftRemedy = z.object({
  remedy: z
    .enum(["pin", "reimport", "accept"], { error: "must be pin, reimport or accept" })
    .describe("Pin it as it is, put the original back, or take the summary as the new original"),
});

export type DriftRemedy = z.infer<typeof driftRemedy>["remedy"];
