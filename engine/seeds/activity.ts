import { rounded } from "@/engine/numbers";
import { byCheck, type SeedCheck } from "./checks";
import type { Interference } from "./interference";
import { SEED_KINDS } from "./seed";
import type { Seeding } from "./seeding";

const RATES_KEPT = 60;
const INTERFERENCE_KEPT = 10;

interface Tally {
  passed: number;
  failed: number;
}

/** What the seeds have done. It is all numbers, so nothing in it has to be forgotten. */
export interface SeedActivity {
  requests: number;
  /** By seed. */
  tallies: Record<SeedCheck, Tally>[];
  /** The share of the seeds that passed, in each of the latest turns that checked any. Oldest first. */
  passRates: Record<SeedCheck, number[]>;
  /** Of the latest answer that was told of a seed. */
  attribution?: { at: number; shares: { index: number; share: number }[] };
  /** The latest for each pair of seeds, newest first. */
  interference: (Interference & { at: number })[];
}

export const NO_ACTIVITY: SeedActivity = {
  requests: 0,
  tallies: SEED_KINDS.map(() => byCheck(() => ({ passed: 0, failed: 0 }))),
  passRates: byCheck(() => []),
  interference: [],
};

/** Every seed that a turn checked, with the checks that it failed. */
export const checkedIn = ({ injected, refused }: Seeding): Seeding["refused"] => [
  ...injected.map(({ index }) => ({ index, failed: [] })),
  ...refused,
];

export function afterRequest(before: SeedActivity, seeding: Seeding | undefined, at: number): SeedActivity {
  const requests = before.requests + 1;
  if (!seeding) return { ...before, requests };
  const checked = checkedIn(seeding);
  const tallies = before.tallies.map((tally, index) => {
    const result = checked.find((each) => each.index === index);
    if (!result) return tally;
    return byCheck((check) => {
      const outcome = result.failed.includes(check) ? "failed" : "passed";
      return { ...tally[check], [outcome]: tally[check][outcome] + 1 };
    });
  });
  const rateOf = (check: SeedCheck) =>
    rounded(checked.filter(({ failed }) => !failed.includes(check)).length / checked.length);
  const shares = seeding.injected.map(({ index, share }) => ({ index, share }));
  const pairs = seeding.interference.map(({ seeds }) => seeds.join());
  return {
    requests,
    tallies,
    passRates: byCheck((check) => [...before.passRates[check], rateOf(check)].slice(-RATES_KEPT)),
    attribution: shares.length > 0 ? { at, shares } : before.attribution,
    interference: [
      ...seeding.interference.map((each) => ({ ...each, at })),
      ...before.interference.filter(({ seeds }) => !pairs.includes(seeds.join())),
    ].slice(0, INTERFERENCE_KEPT),
  };
}
