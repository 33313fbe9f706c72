import type { Settings } from "@/engine/settings/registry";
import type { Projected } from "./projections";
import type { Seed } from "./seed";

/** The five sentinels that govern a seed, each with what its failure means. */
export const SEED_CHECKS = {
  S1: { name: "Provenance", failure: "It has no label, or no record of what it first said." },
  S3: { name: "Bounds", failure: "One of its projected values lies outside −1 to 1." },
  S4: { name: "Integrity", failure: "It was changed in the database, behind a0p's back." },
  S8: { name: "Risk", failure: "Its energy is above the ceiling." },
  S9: { name: "Coherence", failure: "It says the opposite of another seed." },
};

export type SeedCheck = keyof typeof SEED_CHECKS;

export const CHECK_NAMES = Object.keys(SEED_CHECKS) as SeedCheck[];

export const byCheck = <T>(make: (check: SeedCheck) => T) =>
  Object.fromEntries(CHECK_NAMES.map((check) => [check, make(check)])) as Record<SeedCheck, T>;

/** `coherence` is the seed's least cosine with any other. */
export function failedChecks(
  seed: Seed,
  { peak, energy }: Projected,
  coherence: number,
  settings: Pick<Settings, "memoryEnergyCeiling" | "memoryCoherenceFloor">,
): SeedCheck[] {
  const passed = {
    S1: seed.label !== "" && seed.original.length > 0,
    S3: peak <= 1,
    S4: !seed.tampered,
    S8: energy <= settings.memoryEnergyCeiling,
    S9: coherence >= settings.memoryCoherenceFloor,
  };
  return CHECK_NAMES.filter((check) => !passed[check]);
}
