import { isDeepStrictEqual } from "node:util";
import { NO_ACTIVITY } from "@/engine/seeds/activity";
import { drawnLines, linesOf } from "@/engine/seeds/lines";
import { startingProjections } from "@/engine/seeds/projections";
import type { Line, Seed } from "@/engine/seeds/seed";
import { hashedValues } from "@/engine/seeds/values";
import type { Redactor } from "@/engine/text/redact";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { changeMemory } from "./change-memory";
import type { SeedFile } from "./seed-file";
import { requireRoom, typingNow } from "./typing";

/** The summary is what counts, since people edit it. The file's lines, and those `stored`, say where it came from. */
function toSeed(
  given: SeedFile["seeds"][number],
  place: number,
  stored: readonly Line[],
  redact: Redactor,
): Seed {
  const { index = place, enabled, pinned, weight } = given;
  // The stored ones come first, so that a file cannot take a line's mark or source away.
  const known = [...stored, ...(given.lines ?? []), ...(given.original_lines ?? [])];
  const lines = linesOf(redact(given.summary), known, typingNow());
  const original = linesOf(redact(given.original_summary), [...lines, ...known], typingNow());
  requireRoom(given, lines, `seeds.${place}.summary`);
  requireRoom({ pinned: true }, original, `seeds.${place}.original_summary`);
  // Values that are all 0, or those of the summary before somebody edited it, are worked out again.
  const follow = (from: readonly Line[]) =>
    hashedValues(from).every((value, at) => value === given.ptca_values[at]);
  const ownValues = ![[], lines, given.lines ?? []].some(follow);
  return {
    ...{ index, label: redact(given.label), enabled, pinned, weight, lines },
    original: original.length > 0 ? original : lines,
    pcnaWeights: given.pcna_weights,
    values: ownValues ? given.ptca_values : undefined,
  };
}

/** Overwrites all 11 seeds, the projections and the count of requests, and resets the tallies. */
export async function importSeeds(user: UserRuntime, file: SeedFile): Promise<void> {
  const { redact } = await resolveSlots(user.runtime, user);
  const projections = { in: file.projection_in, out: file.projection_out };
  const imported = isDeepStrictEqual(projections, startingProjections(user.userId)) ? undefined : projections;
  return changeMemory(user, (before) => {
    const drawn = drawnLines(before.seeds);
    const seeds = file.seeds
      .map((seed, place) => toSeed(seed, place, drawn, redact))
      .sort((a, b) => a.index - b.index);
    return {
      memory: { seeds, imported, activity: { ...NO_ACTIVITY, requests: file.request_count } },
      action: "seeds.imported",
      summary: "All 11 seeds were imported from a file",
      facts: { requests: file.request_count },
      snapshot: "import",
    };
  });
}
