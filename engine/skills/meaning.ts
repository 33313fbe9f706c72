import { termsOf } from "@/engine/search/terms";
import { isEveryday } from "./everyday-terms";

interface Described {
  name: string;
  description: string;
  tags: readonly string[];
}

/** For each term, the places of the skills that have it, and what it counts for each. */
export type MeaningIndex = Map<string, [at: number, weight: number][]>;

/** Two telling words of a description, or the one word that is a skill's whole name. */
const THRESHOLD = 2;
/** A longer request shares more words by chance, so past this many terms it has to share more. */
const SHORT_REQUEST = 10;
const EVERYDAY_WEIGHT = 0.25;
const REPEATED_WEIGHT = 1.5;

/** Descriptions often end by saying what a skill is not for. */
const withoutExclusions = (description: string) =>
  description.replace(/\b(?:not for|do not use|don['’]t use|never use)\b.*?(?:\.\s|$)/gi, " ");

function weightsOf({ name, description, tags }: Described): Map<string, number> {
  const weights = new Map<string, number>();
  for (const term of [...termsOf(withoutExclusions(description)), ...new Set(termsOf(tags.join(" ")))]) {
    weights.set(term, weights.has(term) ? REPEATED_WEIGHT : 1);
  }
  const named = termsOf(name);
  for (const term of named) weights.set(term, Math.max(weights.get(term) ?? 0, 1 + 1 / named.length));
  return weights;
}

export function indexMeanings(skills: readonly Described[]): MeaningIndex {
  const index: MeaningIndex = new Map();
  for (const [at, skill] of skills.entries()) {
    for (const [term, weight] of weightsOf(skill)) {
      const holders = index.get(term) ?? [];
      holders.push([at, weight * (isEveryday(term) ? EVERYDAY_WEIGHT : 1)]);
      index.set(term, holders);
    }
  }
  return index;
}

/** By a skill's place, how much of the request it shares. From 1 on, it fits. */
export function scoreMeanings(index: MeaningIndex, request: string): Map<number, number> {
  const terms = new Set(termsOf(request));
  const needed = THRESHOLD * Math.sqrt(Math.max(1, terms.size / SHORT_REQUEST));
  const scores = new Map<number, number>();
  for (const term of terms) {
    const holders = index.get(term) ?? [];
    // A word that many skills have tells little about any one.
    const rarity = Math.min(1, Math.sqrt(3 / holders.length));
    for (const [at, weight] of holders) scores.set(at, (scores.get(at) ?? 0) + (weight * rarity) / needed);
  }
  return scores;
}
