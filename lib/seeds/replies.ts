import { z } from "zod";
import { CHECK_NAMES } from "@/engine/seeds/checks";
import { SNAPSHOT_REASONS, type SnapshotReason } from "@/engine/seeds/snapshot";
import { instant } from "@/lib/http/common-schemas";
import { storedLine } from "./schemas";
import { tallies } from "./seed-file";

const check = z.enum(CHECK_NAMES);
const matrix = z.array(z.array(z.number()));
const at = z.number().describe("Milliseconds since 1970");
const named = { index: z.int(), label: z.string(), summary: z.string() };

const seed = z.object({
  ...named,
  originalSummary: z.string(),
  lines: z.array(storedLine),
  formerLines: z.array(storedLine).describe("Those of the original that the summary no longer has"),
  enabled: z.boolean(),
  pinned: z.boolean(),
  weight: z.number(),
  room: z.int().describe("The characters that its summary may have"),
  magnitude: z.number().describe("The length of its 504 values"),
  energy: z.number().describe("What S8 compares with its ceiling"),
  coherence: z.number().describe("What S9 compares with its floor"),
  pcnaWeights: z.array(z.number()),
  failing: z.array(check).describe("The checks that it would fail now"),
  drift: z.number().nullable().describe("Null unless the last check flagged it"),
  tallies,
});

export const seedsReply = z.object({
  enabled: z.boolean(),
  requests: z.int(),
  seeds: z.array(seed),
  passRates: z.record(check, z.array(z.number())),
  attribution: z.object({ at, shares: z.array(z.object({ index: z.int(), share: z.number() })) }).nullable(),
  interference: z.array(z.object({ at, seeds: z.array(z.int()), nodes: z.array(z.int()) })),
  projections: z.object({ in: matrix, out: matrix }),
});

export const snapshotsReply = z.object({
  snapshots: z.array(
    z.object({
      id: z.int(),
      at: instant,
      reason: z.enum(Object.keys(SNAPSHOT_REASONS) as SnapshotReason[]),
      requests: z.int(),
      seeds: z.array(z.object(named)).describe("Those that held anything"),
    }),
  ),
});
