import type { SeedCheck } from "./checks";
import type { Interference } from "./interference";
import type { Projections } from "./projections";
import type { Seed } from "./seed";

/** What a turn has fetched. */
export interface SeedsAtHand {
  seeds: Seed[];
  projections: Projections;
  /** For a turn that is run again: the ids of the lines that it was told then. It is told no others. */
  only?: string[];
}

interface InjectedSeed {
  index: number;
  relevance: number;
  /** Its part of what all the seeds gave to the working tensors' final state. */
  share: number;
  /** Its part of the allowance. */
  tokens: number;
  /** The ids of the lines that the model was told, best first. */
  lines: string[];
}

/** What the seeds did in one turn. It is stored with the answer, so it holds none of their words. */
export interface Seeding {
  /** Largest share first, which is the order in which they were told. */
  injected: InjectedSeed[];
  /** Those that bore on the request and failed a check. */
  refused: { index: number; failed: SeedCheck[] }[];
  interference: Interference[];
}

/** As `{seed0: 0.15, seed4: 0.85}`. */
export function attributionOf(seeding: Seeding | undefined): Record<string, number> | undefined {
  const shares = seeding?.injected.map(({ index, share }) => [`seed${index}`, share]) ?? [];
  return shares.length > 0 ? Object.fromEntries(shares) : undefined;
}
