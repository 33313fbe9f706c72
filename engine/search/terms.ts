import { stem } from "porter2";
import { sliceWhole } from "@/engine/text/clip";
import { IRREGULAR, STOP_WORDS } from "./english";

// The stored index is made of these terms. A change to them needs a migration that has it built again.

/** Scripts that put no space between words, and Korean, whose words run on into their particles. */
const DENSE =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = "[\\p{L}\\p{M}\\p{N}]";
const RUN = new RegExp(
  `((?:(?=${LETTER})[${DENSE}])+)|(?:(?![${DENSE}])${LETTER})+|\\p{Emoji_Presentation}`,
  "gu",
);
const STARTS_DENSE = new RegExp(`^(?=${LETTER})[${DENSE}]`, "u");
const ASCII_RUN = /[a-z\d]+/gi;
/** Anything but ASCII, dashes and curly quotes. */
const NOT_PLAIN = /[^\0-\x7f\u2010-\u2027]/;
const NOT_ASCII = /[^\0-\x7f]/;
/** One of these is often a whole word. */
const SYLLABLE = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** Accents, and the optional vowels of Hebrew and Arabic. In other scripts a mark is part of the letter. */
const OPTIONAL_MARK = /(?=\p{M})[\p{sc=Inherited}\p{sc=Hebrew}\p{sc=Arabic}]|\u0640/gu;
const LONGEST_TERM = 40;

/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = {
  ...{ ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", ς: "σ" },
};
const UNSPLIT = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

const fold = (word: string) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARK, "")
    .replace(UNSPLIT, (letter) => PLAIN[letter] ?? letter)
    .normalize("NFC");

function termOfWord(written: string): string {
  const word = sliceWhole(NOT_ASCII.test(written) ? fold(written) : written.toLowerCase(), 0, LONGEST_TERM);
  if (STOP_WORDS.has(word)) return "";
  return /^[a-z]+$/.test(word) ? stem(IRREGULAR.get(word) ?? word) : word;
}

/** Most words have been seen before, and stemming is most of the cost of indexing. Common words outlive a change of map. */
let [recent, older] = [new Map<string, string>(), new Map<string, string>()];
const MOST_RECENT = 15_000;
/** A longer piece of a string would keep the whole of it alive. */
const LONGEST_KEPT = 12;

function knownTermOf(written: string): string {
  if (written.length > LONGEST_KEPT) return termOfWord(written);
  let term = recent.get(written);
  if (term !== undefined) return term;
  term = older.get(written) ?? termOfWord(written);
  if (recent.size >= MOST_RECENT) [recent, older] = [new Map(), recent];
  recent.set(written, term);
  return term;
}

export const isDense = (term: string) => STARTS_DENSE.test(term);

/** Katakana is read as hiragana, since many words are written either way. */
const foldDense = (run: string) =>
  run.normalize("NFKC").replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

function visitDense(run: string, at: number, visit: Visitor): void {
  const characters = [...foldDense(run)];
  let offset = at;
  for (const [index, character] of characters.entries()) {
    const next = characters[index + 1];
    if (characters.length === 1 || SYLLABLE.test(character)) visit(character, offset, character.length);
    if (next) visit(character + next, offset, character.length + next.length);
    offset += character.length;
  }
}

type Visitor = (term: string, at: number, length: number) => void;

/** Gives each term of a text with its place. Text without spaces counts as pairs of characters. */
export function visitTerms(text: string, visit: Visitor): void {
  for (const match of text.matchAll(NOT_PLAIN.test(text) ? RUN : ASCII_RUN)) {
    const [run, dense] = match;
    const term = dense ? "" : knownTermOf(run);
    if (dense) visitDense(dense, match.index, visit);
    else if (term) visit(term, match.index, run.length);
  }
}

/** What a text is about: its words without case, accents, English endings and English stop words. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  visitTerms(text, (term) => terms.push(term));
  return terms;
}
