import { EVERYDAY_WORDS } from "./english";
import { termsOf } from "./terms";
import type { Weighed } from "./weigh-terms";

/** A long request is covered by its weightiest terms. */
const TERMS_TO_COVER = 5;
/** Most requests hold words that were never said before, and no passage can be blamed for lacking them. */
const UNSEEN = 0.5;

const EVERYDAY = new Set(termsOf(EVERYDAY_WORDS));

const sumOf = (weights: Iterable<number>) => [...weights].reduce((sum, weight) => sum + weight, 0);

/** Gives, from 0 to 1, how much of a query some terms make up. */
export function coverageOf({ lists, weights, rareWeight }: Weighed, { everyday }: { everyday: boolean }) {
  const counts = (term: string) => everyday || !EVERYDAY.has(term);
  const heaviest = [...weights]
    .filter(([term]) => counts(term))
    .map(([term, weight]) => (lists.some(({ of }) => of === term) ? weight : weight * UNSEEN))
    .sort((a, b) => b - a)
    .slice(0, TERMS_TO_COVER);
  // One common word, in any language, is not covered by matching it.
  const whole = heaviest.length > 1 ? sumOf(heaviest) : Math.max(sumOf(heaviest), rareWeight);

  return (terms: readonly string[]): number => {
    const best = new Map<string, number>();
    for (const { term, of, weight } of lists)
      if (terms.includes(term) && counts(of)) best.set(of, Math.max(best.get(of) ?? 0, weight));
    return Math.min(sumOf(best.values()) / whole, 1);
  };
}
