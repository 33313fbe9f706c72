import { clipLine, sliceWhole } from "@/engine/text/clip";
import type { Said } from "./dialogue";
import type { Evidence } from "./metric";

const QUOTE_CHARS = 120;

/** What one metric found in a window. */
export interface Finding {
  value: number;
  applicable: boolean;
  evidence: Evidence[];
  /** Why its directive must not fire, however high the value. */
  held?: string;
  /** What its directive adds for the model. Only ever the user's own words. */
  detail?: string;
  /** Whether the last turn is a turn for the better, where a lower value would not show that. */
  eased?: boolean;
  /** The last message, such as "thanks", says nothing either way. */
  silent?: boolean;
}

export const NOTHING_TO_MEASURE: Finding = { value: 0, applicable: false, evidence: [] };

/** For a metric of topics, when the last message has none. */
export const NO_TOPIC: Partial<Finding> = { silent: true, held: "the last message has no topic" };

export const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

export const excerpt = (words: string) =>
  clipLine(sliceWhole(words.trimStart(), 0, 2 * QUOTE_CHARS), QUOTE_CHARS);

/** Without `words`, it quotes the turn's opening. */
export function cite(
  { turn, actor, reading }: Said,
  why: string,
  words = reading.prose.withQuotes,
): Evidence {
  return { turn, actor, words: excerpt(words), why };
}
