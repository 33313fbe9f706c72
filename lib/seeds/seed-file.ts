import { z } from "zod";
import { CHECK_NAMES } from "@/engine/seeds/checks";
import { SEED_COUNT, SEED_VALUES } from "@/engine/seeds/seed";
import { NODES } from "@/engine/tensor/exchange";
import { instant } from "@/lib/http/common-schemas";
import { flag, label, seedIndex, storedLine, summaryText, weight } from "./schemas";

const LARGEST = 1e6;
const NUMBER = `must be a number from -${LARGEST} to ${LARGEST}`;
const number = z.number({ error: NUMBER }).min(-LARGEST, NUMBER).max(LARGEST, NUMBER);

function listOf<Item extends z.ZodType>(item: Item, length: number, what: string) {
  const error = `must be a list of ${length} ${what}`;
  return z.array(item, { error }).length(length, error);
}

const numbers = (length: number) => listOf(number, length, "numbers");
const lines = z.array(storedLine).max(1000).optional();

const seed = z.object({
  index: seedIndex.optional().describe("By default, its place in the list"),
  label,
  summary: summaryText,
  original_summary: summaryText,
  ptca_values: numbers(SEED_VALUES),
  pcna_weights: numbers(SEED_COUNT),
  enabled: flag,
  pinned: flag,
  weight,
  lines: lines.describe("Where the lines of `summary` came from, and which are outside content"),
  original_lines: lines.describe("The same for `original_summary`"),
});

const COUNT = "must be a whole number from 0 to 1000000000";

const eachOnce = (seeds: readonly { index?: number }[]) =>
  new Set(seeds.map(({ index }, place) => index ?? place)).size === seeds.length;

/** What an import needs of an export. */
export const seedFile = z.object(
  {
    request_count: z.int({ error: COUNT }).min(0, COUNT).max(1e9, COUNT),
    seeds: listOf(seed, SEED_COUNT, "seeds").refine(eachOnce, "must not hold an index twice"),
    projection_in: listOf(numbers(NODES), SEED_COUNT, "rows"),
    projection_out: listOf(numbers(SEED_COUNT), NODES, "rows"),
  },
  { error: "This is not a file of memory seeds." },
);

export type SeedFile = z.infer<typeof seedFile>;

export const tallies = z.record(z.enum(CHECK_NAMES), z.object({ passed: z.int(), failed: z.int() }));

export const exportedSeeds = seedFile.extend({
  build_version: z.string(),
  exported_at: instant,
  seeds: z.array(seed.extend({ sentinel_tallies: tallies })),
});
