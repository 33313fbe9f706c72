import { WANTS_BREVITY } from "../text/cues";
import { wordList } from "../text/lexicon";
import type { Check, Unit } from "./constraint";

const NUMBERS = new Map<string, number>([
  ...wordList("one two three four five six seven eight nine ten eleven twelve").map(
    (word, at) => [word, at + 1] as const,
  ),
  ...wordList("twenty thirty forty fifty sixty").map((word, at) => [word, 20 + 10 * at] as const),
  ["fifteen", 15],
  ["hundred", 100],
  ["single", 1],
]);
const NUMBER = `\\d{1,3},\\d{3}|\\d{1,6}|${[...NUMBERS.keys()].join("|")}`;
const AMOUNT = new RegExp(
  `\\b(?:(${NUMBER}) ?(?:-|–|to|or|and) ?)?(${NUMBER})[ -](?:short |brief )?(word|sentence|char(?:acter)?|paragraph|line|bullet)s?\\b`,
  "i",
);
const LIMIT_OF = new RegExp(
  `\\b(word|character|sentence) (?:limit|cap|maximum)(?: is| of|:)? (${NUMBER})\\b`,
  "i",
);

const UPPER_BEFORE =
  /\b(?:under|below|within|at most|up to|max(?:imum)?(?: of)?[.:]?|(?:less|fewer|shorter) than|only|just|(?:limit|keep|stick|cap)\b.{0,30} (?:to|at))(?: an?)? $/i;
const BEYOND_BEFORE = /\b(?:(?:more|longer) than|over|exceed|above|beyond)(?: an?)? $/i;
const LOWER_BEFORE = /\b(?:at least|min(?:imum)?(?: of)?[.:]?|no (?:less|fewer) than)(?: an?)? $/i;
const PLAIN_BEFORE =
  /\b(?:in|with|using|use|write|give me|about|around|roughly|between|be|an?)(?: an?)? $|^\W{0,4}$/i;
const UPPER_AFTER =
  /^(?: points?)?,? (?:or (?:less|fewer)|max(?:imum)?|at most|tops|only|limit|answers|replies)\b/i;
const NEGATION = /\b(?:no|not|never|don'?t|avoid|without)\b/i;

/** "In 100 words" is kept by 120, and by 60. */
const ROUGHLY = { below: 0.5, above: 1.25 };
/** What "keep it short" is taken to allow. */
export const BRIEF_WORDS = 120;
const YES_OR_NO_WORDS = 3;

const toNumber = (text: string) => NUMBERS.get(text.toLowerCase()) ?? Number(text.replace(",", ""));
const toUnit = (text: string) => (/^char/i.test(text) ? "character" : text.toLowerCase()) as Unit;

function amountCheck(sentence: string): Check | undefined {
  const limit = LIMIT_OF.exec(sentence);
  if (limit) return { kind: "length", unit: toUnit(limit[1] ?? ""), max: toNumber(limit[2] ?? "") };
  const match = AMOUNT.exec(sentence);
  if (!match) return undefined;
  const [whole, from, to = "", unitName = ""] = match;
  const before = sentence.slice(0, match.index);
  const after = sentence.slice(match.index + whole.length);
  const [amount, unit] = [toNumber(to), toUnit(unitName)];
  // Lines are more often those of a file.
  if (unit === "line" && !/\b(?:answer|repl|respon|keep|max)/i.test(sentence)) return undefined;
  const length = { kind: "length", unit } as const;

  if (LOWER_BEFORE.test(before) || /^ (?:or more|minimum)\b/i.test(after)) return { ...length, min: amount };
  if (BEYOND_BEFORE.test(before))
    return NEGATION.test(before) ? { ...length, max: amount } : { ...length, min: amount };
  if (UPPER_BEFORE.test(before) || UPPER_AFTER.test(after)) return { ...length, max: amount };
  if (/\bexactly $/i.test(before)) return { ...length, min: amount, max: amount };
  if (!PLAIN_BEFORE.test(before)) return undefined;
  if (from) return { ...length, min: unit === "bullet" ? 1 : undefined, max: amount };
  if (amount < 20) return { ...length, min: unit === "bullet" ? 1 : undefined, max: amount };
  return { ...length, min: Math.floor(amount * ROUGHLY.below), max: Math.ceil(amount * ROUGHLY.above) };
}

/** The length that a sentence asks for, if it asks for one. */
export function lengthCheck(sentence: string): Check | undefined {
  const stated = amountCheck(sentence);
  if (stated) return stated;
  if (/\b(?:answer|reply|respond)\b.{0,20}\byes or no\b/i.test(sentence))
    return { kind: "length", unit: "word", max: YES_OR_NO_WORDS };
  const brevity = WANTS_BREVITY.exec(sentence);
  const asksForIt =
    brevity && /^(?!make it).*(?:brief|short|concise|succinct|terse)(?!er$| version)/i.test(brevity[0]);
  if (!asksForIt || NEGATION.test(sentence.slice(0, brevity.index))) return undefined;
  return { kind: "length", unit: "word", max: BRIEF_WORDS };
}
