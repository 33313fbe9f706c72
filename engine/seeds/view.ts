import { rounded } from "@/engine/numbers";
import type { Settings } from "@/engine/settings/registry";
import type { SeedActivity } from "./activity";
import { byCheck, failedChecks } from "./checks";
import { cuesOf } from "./cues";
import { type Projections, projectIn } from "./projections";
import { roomOf, type Seed, summaryOf } from "./seed";
import { lengthOf, valuesOf } from "./values";

/** The seeds and what they have done, as people and programs see them. */
export function viewSeeds(
  stored: readonly Seed[],
  projections: Projections,
  activity: SeedActivity,
  settings: Settings,
) {
  const { requests, tallies, passRates, attribution, interference } = activity;
  const cues = cuesOf(stored);
  const seeds = stored.map((seed) => {
    const { index, label, enabled, pinned, weight, lines, original, pcnaWeights } = seed;
    const projected = projectIn(seed, projections);
    const coherence = cues.find((cue) => cue.index === index)?.coherence ?? 1;
    const isChecked = lines.length > 0 || seed.tampered;
    return {
      ...{ index, label, enabled, pinned, weight, lines, pcnaWeights, coherence },
      summary: summaryOf(lines),
      originalSummary: summaryOf(original),
      formerLines: original.filter(({ text }) => !lines.some((line) => line.text === text)),
      room: roomOf(seed),
      magnitude: rounded(lengthOf(valuesOf(seed))),
      energy: rounded(projected.energy),
      failing: isChecked ? failedChecks(seed, projected, coherence, settings) : [],
      drift: seed.drift ?? null,
      tallies: tallies[index] ?? byCheck(() => ({ passed: 0, failed: 0 })),
    };
  });
  return {
    enabled: settings.memoryInjection,
    ...{ requests, seeds, passRates, interference, projections },
    attribution: attribution ?? null,
  };
}

export type SeedsView = ReturnType<typeof viewSeeds>;
export type SeedView = SeedsView["seeds"][number];
