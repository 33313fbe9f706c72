import { topicsOfLine } from "./line-topics";
import { isStanding, type Line, type Seed } from "./seed";
import { overlap, type Topics, topicsOf } from "./topics";

/** The overlap at which a line that a turn left bears on a request. */
const BEARS = 0.25;
/** The least relevance of a seed that is told whatever the request is about. */
const STANDING = 0.5;

export interface Bearing {
  /** In [0, 1]. */
  relevance: number;
  /** Those worth telling, best first. None if the seed does not bear on the request. */
  lines: Line[];
}

const isTyped = ({ sources }: Line) => sources.length === 0;

/** `lines` are those of the seed's that the turn may be told. */
export function bearingOf(seed: Seed, lines: readonly Line[], asked: Topics): Bearing {
  const scored = lines.map((line) => {
    const score = overlap(topicsOfLine(line).topics, asked);
    // The user put it there on purpose, so one shared word is enough.
    return { line, score: isTyped(line) && score > 0 ? Math.max(score, BEARS) : score };
  });
  const best = Math.max(0, ...scored.map(({ score }) => score));
  const whole = isStanding(seed) || overlap(topicsOf(seed.label), asked) === 1;
  // Outside content marks a conversation, so it comes only where it bears on the request itself.
  const comesAlong = (line: Line) => !line.untrusted && (whole || (best >= BEARS && isTyped(line)));
  return {
    relevance: whole ? Math.max(best, STANDING) : best,
    lines: scored
      .filter(({ line, score }) => score >= BEARS || comesAlong(line))
      .sort(
        (a, b) =>
          b.score - a.score || Number(isTyped(b.line)) - Number(isTyped(a.line)) || b.line.at - a.line.at,
      )
      .map(({ line }) => line),
  };
}
