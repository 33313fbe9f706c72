import { findPeriod, monthsOf, type Period } from "./period";
import { dayTerm, speakerTerm } from "./postings";
import { isDense, termsOf } from "./terms";

/** A pasted book must cost no more than a long question. Its first and last words say what is wanted of it. */
const CHARS_AT_EACH_END = 1000;
const TERMS_AT_EACH_END = 12;
/** A longer query has words enough without their relatives. */
const FEW_TERMS = 12;
const SHORTEST_ROOT = 4;
const SENTENCE_WORDS = 3;
const SENTENCE_CHARACTERS = 6;
/** Of a term that says little alone: part of a date, or one character of a sentence in Chinese. */
const SLIGHT = 0.3;

export interface Query {
  /** In the order in which they were written. */
  terms: { term: string; weight: number }[];
  period: Period | undefined;
  /** It reads as a question, whose answer may hold none of its words, and not as words to be found. */
  isSentence: boolean;
  asksWhen: boolean;
}

const ends = <Item>(all: readonly Item[], each: number) =>
  all.length > 2 * each ? [...all.slice(0, each), ...all.slice(-each)] : all;

export function readQuery(whole: string, today: string): Query {
  const text =
    whole.length > 2 * CHARS_AT_EACH_END
      ? `${whole.slice(0, CHARS_AT_EACH_END)} ${whole.slice(-CHARS_AT_EACH_END)}`
      : whole;
  const all = [...new Set(termsOf(text))];
  const dense = [...text].filter(isDense).length;
  const period = findPeriod(text, today);
  const dateTerms = termsOf(period?.words ?? "");
  const weightOf = (term: string) => {
    if (dateTerms.includes(term)) return SLIGHT;
    const isPartOfPair =
      isDense(term) && all.some((pair) => pair !== term && isDense(pair) && pair.includes(term));
    // Whoever looks for 北京 does not want 東京.
    return isPartOfPair ? (dense >= SENTENCE_CHARACTERS ? SLIGHT : 0) : 1;
  };
  const terms = ends(all, TERMS_AT_EACH_END * (dense > 0 ? 2 : 1)).map((term) => ({
    term,
    weight: weightOf(term),
  }));
  return {
    terms: terms.filter(({ weight }) => weight > 0),
    period,
    asksWhen: /^\W*(?:when|how long|since when)\b/i.test(text),
    isSentence: text.trim().split(/\s+/).length > SENTENCE_WORDS || /[?？]/.test(text),
  };
}

/** The terms of the index from `from` to `to`, both included. `of` is the query's term that they stand for. */
export interface TermRange {
  kind: "term" | "relative" | "speaker" | "days";
  of: string;
  from: string;
  to: string;
}

const LAST_CHARACTER = "\u{10ffff}";
const exactly = (term: string) => ({ from: term, to: term });
const beginning = (start: string) => ({ from: start, to: start + LAST_CHARACTER });

/** Words of one family: "fest" and "festival", or the cases of a noun in a language that has no stemmer here. */
function relativesOf(term: string): Pick<TermRange, "from" | "to">[] {
  const letters = [...term];
  if (letters.length < SHORTEST_ROOT || isDense(term) || /\d/.test(term)) return [];
  const rootLength = /^[a-z]+$/.test(term) ? letters.length : Math.max(letters.length - 2, SHORTEST_ROOT);
  const start = (length: number) => letters.slice(0, length).join("");
  const shorter = [1, 2, 3, 4].map((less) => rootLength - less).filter((length) => length >= SHORTEST_ROOT);
  return [beginning(start(rootLength)), ...shorter.map((length) => exactly(start(length)))];
}

/** What has to be read of the index. */
export function rangesOf({ terms, period }: Query): TermRange[] {
  const ofTerm = ({ term: of, weight }: Query["terms"][number]): TermRange[] => [
    { kind: "term", of, ...exactly(of) },
    ...(terms.length > FEW_TERMS || weight < 1
      ? []
      : [
          { kind: "speaker" as const, of, ...exactly(speakerTerm(of)) },
          ...relativesOf(of).map((range) => ({ kind: "relative" as const, of, ...range })),
        ]),
  ];
  const ofMonth = (month: string): TermRange => {
    const start = dayTerm(month).slice(0, period?.everyYear ? "on:05-".length : "on:05-2023-".length);
    return { kind: "days", of: month, ...beginning(start) };
  };
  return [...terms.flatMap(ofTerm), ...(period ? monthsOf(period).map(ofMonth) : [])];
}
