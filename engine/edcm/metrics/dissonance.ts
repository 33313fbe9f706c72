import { isPerson, type Said, type Window } from "../dialogue";
import { cite, type Finding, NOTHING_TO_MEASURE, sigmoid } from "../finding";
import type { Evidence } from "../metric";
import { IS_SETTLED } from "../text/cues";
import { frictionAt } from "./friction";
import { looseness } from "./looseness";

export const DISSONANCE_TURNS = 12;

/** Looseness is in [0, 1], so without friction DA stays under sigmoid(−1.5), which is 0.18. */
const OFFSET = -4;
const LOOSENESS_WEIGHT = 2.5;
/** One correction is everyday work, and several are trouble: friction counts by its square. */
const FRICTION_WEIGHT = 0.9;

/** What is left of earlier friction after a person's turn. */
function leftAfter({ reading }: Said, bringsMore: boolean): number {
  if (bringsMore) return 0.9;
  return reading.has(IS_SETTLED) ? 0.25 : 0.7;
}

/** DA: friction that has built up, on top of how loosely the turns hang together. */
export function dissonance(window: Window): Finding {
  const recent = window.slice(-DISSONANCE_TURNS);
  if (recent.filter(({ reading }) => reading.words.count > 0).length < 2) return NOTHING_TO_MEASURE;

  // Between people, an exchange has two persons' turns.
  const pace = recent.every(isPerson) ? 0.5 : 1;
  let friction = 0;
  let eased = true;
  const evidence: Evidence[] = [];
  for (const [at, said] of recent.entries()) {
    const found = frictionAt(recent, at);
    eased = found.length === 0;
    if (isPerson(said) && friction > 0) friction *= leftAfter(said, !eased) ** pace;
    for (const { weight, why, words } of found) {
      friction += weight;
      evidence.push(cite(said, why, words));
    }
  }
  const loose = looseness(recent);
  return {
    value: sigmoid(OFFSET + LOOSENESS_WEIGHT * loose.value + FRICTION_WEIGHT * friction ** 2),
    applicable: true,
    evidence: evidence.length > 0 ? evidence : loose.evidence,
    eased,
  };
}
