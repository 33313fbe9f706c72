import { evaluate } from "@/engine/edcm/evaluate";
import { type Seed, summaryOf } from "./seed";
import { SPEAKER } from "./summarise";

const DRIFT_LIMIT = 0.6;

/** EDCM's DRIFT, with the original as the goal and each line of the summary as a turn. */
function driftOf({ lines, original }: Seed): number {
  if (summaryOf(lines) === summaryOf(original)) return 0;
  const turns = lines.map(({ text }) => ({ actor: "user", text: text.replace(SPEAKER, "") }));
  return evaluate({ turns, goal: summaryOf(original).replace(SPEAKER, "") }).metrics.DRIFT.value;
}

/** The seed, flagged if it has drifted too far and not otherwise. */
export function checkedForDrift(seed: Seed): Seed {
  const value = seed.pinned ? 0 : driftOf(seed);
  const drift = value > DRIFT_LIMIT ? value : undefined;
  return drift === seed.drift ? seed : { ...seed, drift };
}
