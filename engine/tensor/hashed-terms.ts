import { hashText } from "@/engine/random";
import { NODES, PHASES, SITES } from "./exchange";

/** A pasted book must cost no more than a long question. */
export const CHARS_READ = 2000;

/** Scripts that are written without spaces count by the character. */
const TERM =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;

export interface HashedTerm {
  node: number;
  site: number;
  /** The eighth of the text in which it stands. */
  phase: number;
  sign: 1 | -1;
}

export function hashTerms(text: string): HashedTerm[] {
  const terms = text.slice(0, CHARS_READ).toLowerCase().match(TERM) ?? [];
  return terms.map((term, at) => {
    const hash = hashText(term);
    return {
      node: hash % NODES,
      site: Math.floor(hash / NODES) % SITES,
      phase: Math.floor((at * PHASES) / terms.length),
      sign: hash >>> 31 ? -1 : 1,
    };
  });
}

/** The terms summed on their nodes, and scaled into [−1, 1]. */
export function termField(terms: readonly HashedTerm[]): Float64Array {
  const field = new Float64Array(NODES);
  for (const { node, sign } of terms) field[node] = (field[node] as number) + sign;
  const peak = field.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  return field.map((value) => value / peak);
}
