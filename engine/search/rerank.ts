import { coverageOf } from "./coverage";
import { likelyAnswer } from "./likely-answer";
import { POSTING_BYTES } from "./postings";
import type { Query } from "./query";
import type { Candidate } from "./rank";
import { termsOf } from "./terms";
import type { Weighed } from "./weigh-terms";

/** A question that names one speaker is mostly answered by that speaker. */
const OTHER_SPEAKER = 0.6;
const PHRASE_BONUS = 0.3;

interface Readable {
  text: string;
  position: number;
  name: string | null;
  factId: string | null;
}

export interface Judged {
  score: number;
  /** From 0 to 1: how much of the query it holds, or the passage before it does. */
  coverage: number;
  /** The terms in it that matched. */
  matched: string[];
}

/** The share of the query's neighbouring terms that are neighbours in the passage too. */
function sharedPairs(asked: readonly string[], terms: readonly string[]): number {
  const isPair = (first: string, at: number) =>
    terms.some((term, place) => term === first && terms[place + 1] === asked[at + 1]);
  return asked.length > 1 ? asked.slice(0, -1).filter(isPair).length / (asked.length - 1) : 0;
}

/** Judges the best candidates again, now that their words have been read. */
export function judgeBy(query: Query, weighed: Weighed, unit: number) {
  const { lists, speakers } = weighed;
  const asked = query.terms.map(({ term }) => term);
  const cutShort = lists.filter(({ postings, passages }) => postings.length < passages * POSTING_BYTES);
  const ofFact = coverageOf(weighed, { everyday: true });
  const ofMessage = coverageOf(weighed, { everyday: false });
  /** Whoever types a few words wants all of them, however common one is. */
  const shareOfWords = (terms: readonly string[]) =>
    asked.filter((word) => lists.some(({ term, of }) => of === word && terms.includes(term))).length /
    asked.length;

  return (candidate: Candidate, passage: Readable): Judged => {
    const { text, name, factId } = passage;
    const terms = termsOf(text);
    const missed = cutShort.filter(({ term }) => !candidate.terms.includes(term) && terms.includes(term));
    const matched = [...candidate.terms, ...missed.map(({ term }) => term)];
    const isOther = speakers.length === 1 && name !== null && !termsOf(name).includes(speakers[0] as string);
    const score =
      missed.reduce((sum, { weight }) => sum + weight / unit, candidate.score) *
      (isOther ? OTHER_SPEAKER : 1) *
      (query.isSentence ? likelyAnswer(passage, terms.length, query.asksWhen) : 1 + shareOfWords(matched)) *
      (1 + PHRASE_BONUS * sharedPairs(asked, terms));
    return {
      score,
      matched,
      coverage: (factId ? ofFact : ofMessage)([...matched, ...candidate.termsBefore]),
    };
  };
}
