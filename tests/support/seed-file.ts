import { startingProjections } from "@/engine/seeds/projections";
import { SEED_KINDS } from "@/engine/seeds/seed";

/** A file with only the fields that an import needs. `seeds` are changes, by index. Its projections are always the same. */
export function seedFile(seeds = {}, fields = {}) {
  const projections = startingProjections("a file");
  return {
    request_count: 0,
    seeds: SEED_KINDS.map(({ label }, index) => ({
      ...{ label, summary: "", original_summary: "", enabled: true, pinned: false, weight: 1 },
      ptca_values: new Array(504).fill(0),
      pcna_weights: new Array(11).fill(0),
      ...seeds[index],
    })),
    projection_in: projections.in,
    projection_out: projections.out,
    ...fields,
  };
}
