import { isPerson, type Window } from "../dialogue";
import { cite, type Finding, NOTHING_TO_MEASURE, sigmoid } from "../finding";
import type { Evidence } from "../metric";
import { IS_SETTLED } from "../text/cues";
import { frictionAt } from "./friction";
import { looseness } from "./looseness";

const RECENT_TURNS = 12;
/** What is left of earlier friction after a person's turn that brings more, one that brings none, and "that works". */
const LEFT = { troubled: 0.9, quiet: 0.6, settled: 0.25 };

/** Looseness is in [0, 1], so without friction DA stays under sigmoid(−1.5), which is 0.18. */
const OFFSET = -4.5;
const LOOSENESS_WEIGHT = 3;
/** One correction is everyday work, and several are trouble: friction counts by its square. */
const FRICTION_WEIGHT = 0.85;


/** DA: friction that has built up, on top of how loosely the turns hang together. */
export function dissonance(window: Window): Finding {
  if (window.filter(({ reading }) => reading.text.length > 0).length < 2) return NOTHING_TO_MEASURE;
  const recent = window.slice(-RECENT_TURNS);
  if (!recent.some(({ reading }) => reading.words.count > 0)) return NOTHING_TO_MEASURE;

  let friction = 0;
  const evidence: Evidence[] = [];
  for (const [at, said] of recent.entries()) {
    const found = frictionAt(recent, at);
    if (isPerson(said))
      friction *= found.length > 0 ? LEFT.troubled : said.reading.has(IS_SETTLED) ? LEFT.settled : LEFT.quiet;
    for (const { weight, why, words } of found) {
      friction += weight;
      evidence.push(cite(said, why, words));
    }
  }
  const value = sigmoid(OFFSET + LOOSENESS_WEIGHT * looseness(recent) + FRICTION_WEIGHT * friction ** 2);
  return { value, applicable: true, evidence };
}
