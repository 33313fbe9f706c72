import { noOperators, type OperatorVector } from "../operators";
import { guessLanguage, isForeign, isForeignFiller } from "./language";
import { KNOWN_WORDS } from "./lexicon";

const UNSPACED = "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af";
/** Ranges, since `\p{L}` takes several times as long. */
const SPACED =
  "a-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u060b\\u0620-\\u0963\\u0966-\\u0dff\\u10a0-\\u177f\\u1e00-\\u1fff";
const WORD = new RegExp(`[${SPACED}]+|[${UNSPACED}]+`, "g");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
/** Hiragana, and the particles and pronouns of Chinese. */
const GRAMMAR = /[\u3040-\u309f的了是我你您他她它们吗呢吧啊在有和这那个么什怎请不]/;
const STEM_LETTERS = 6;

export interface Words {
  /** In a script without spaces, two characters count as a word. */
  count: number;
  /** The stems of the words that can name a topic. In a script without spaces, pairs of characters. */
  terms: Set<string>;
  operators: OperatorVector;
  language: ReturnType<typeof guessLanguage>;
}

const isDigitAt = (word: string, at: number) => word.charCodeAt(at) <= 57;

/** Rough on purpose: "migrate", "migrating" and "migrations" meet, and so do most forms of a foreign word. */
function stem(word: string): string {
  if (word.length < 4 || isDigitAt(word, 0) || isDigitAt(word, word.length - 1)) return word;
  if (word.length >= STEM_LETTERS + 4) return word.slice(0, STEM_LETTERS);
  let end = word.length;
  if (word[end - 1] === "s" && word[end - 2] !== "s") end -= 1;
  const [last, before] = [word[end - 1], word[end - 2]];
  if (end > 5 && last === "g" && word.endsWith("in", end - 1)) end -= 3;
  else if (end > 4 && ((before === "e" && last === "d") || (before === "i" && last === "e"))) end -= 2;
  else if (end > 3 && (last === "e" || last === "y")) end -= 1;
  if (end > 3 && word[end - 1] === word[end - 2]) end -= 1;
  return word.slice(0, Math.min(end, STEM_LETTERS));
}

function addPairs(terms: Words["terms"], run: string): void {
  const isPlain = (at: number) => !GRAMMAR.test(run.charAt(at));
  for (let at = 0, plain = isPlain(0); at + 1 < run.length; at++) {
    const next = isPlain(at + 1);
    if (plain && next) terms.add(run.slice(at, at + 2));
    plain = next;
  }
}

export const splitWords = (text: string): string[] =>
  text.toLowerCase().replaceAll("'", "").match(WORD) ?? [];

export function readWords(text: string): Words {
  const words = splitWords(text);
  const language = guessLanguage(words);
  const foreign = isForeign(language);
  const read: Words = { count: 0, terms: new Set(), operators: noOperators(), language };
  for (const word of words) {
    if (word.charCodeAt(0) >= 0xe00 && STARTS_UNSPACED.test(word)) {
      read.count += Math.ceil(word.length / 2);
      addPairs(read.terms, word);
      continue;
    }
    read.count += 1;
    const known = foreign ? undefined : KNOWN_WORDS.get(word);
    if (known) read.operators[known] += 1;
    if (known === undefined && (isDigitAt(word, 0) || (foreign ? !isForeignFiller(word) : word.length > 1)))
      read.terms.add(stem(word));
  }
  read.operators.Q += text.match(/[?？؟]+/g)?.length ?? 0;
  return read;
}

export function countShared(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of terms) if (others.has(term)) shared += 1;
  return shared;
}
