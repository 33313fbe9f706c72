import { termsOf } from "@/engine/search/terms";
import type { Line } from "./seed";
import { isTopic, type Topics } from "./topics";

/** What a negation governs, up to the end of its clause. */
const NEGATED = /(?:\b(?:not|never|no|cannot)|n['’]t)\b([^.,;:!?]*)/i;

interface LineTopics {
  topics: Topics;
  /** Those that it says no to. */
  negated: Topics;
}

/** Reading words is most of what a seed costs a turn, and both its relevance and its values need them. */
const read = new WeakMap<Line, LineTopics>();

export function topicsOfLine(line: Line): LineTopics {
  const known = read.get(line);
  if (known) return known;
  const [topics, negated] = [new Set<string>(), new Set<string>()];
  for (const [at, stretch] of line.text.split(NEGATED).entries()) {
    for (const term of termsOf(stretch).filter(isTopic)) {
      topics.add(term);
      if (at % 2 === 1) negated.add(term);
    }
  }
  read.set(line, { topics, negated });
  return { topics, negated };
}
