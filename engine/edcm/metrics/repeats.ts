import type { Said, Window } from "../dialogue";
import type { Reading } from "../reading";
import { KNOWN_WORDS, wordList } from "../text/lexicon";
import { countShared, splitWords } from "../text/words";

/** How far back a turn may have been said before. */
const LOOK_BACK = 6;
const COMPARED_CHARS = 2000;

/** What people add when they say a thing again. "First" or "why" in place of another word makes a new request. */
const INSISTING = new Set(
  wordList(`the i ill im me my you your it that thats is are do does did can could would please again once more ask
    asked said tell just still no but so ok okay well hello hey to of in for what whats answer question need want know`),
);

/** Nothing was left out of it as code, a log or a quotation. */
const isBare = ({ prose, text }: Reading) =>
  prose.text.length >= text.length && prose.text === prose.withQuotes;

/** Requests of one pattern differ in a number, a name or what they quote, so a repeat may bring no new word. */
function repeats(now: Reading, before: Reading): boolean {
  const shared = countShared(now.terms, before.terms);
  if (now.terms.size - shared > Math.floor(now.terms.size / 12) || shared < 0.6 * before.terms.size)
    return false;
  if (shared === 0 || !isBare(now) || !isBare(before))
    return (
      now.text.length === before.text.length && now.text.startsWith(before.text.slice(0, COMPARED_CHARS))
    );
  const earlier = new Set(splitWords(before.text));
  const tellsApart = (word: string) => (KNOWN_WORDS.has(word) || word.length < 4) && !INSISTING.has(word);
  return splitWords(now.text).every((word) => earlier.has(word) || !tellsApart(word));
}

/** The speaker's own recent turn that the turn at `at` says again. */
export function saidBefore(window: Window, at: number): Said | undefined {
  const said = window[at];
  if (!said || said.reading.words.count === 0) return undefined;
  return window
    .slice(Math.max(0, at - LOOK_BACK), at)
    .findLast(({ actor, reading }) => actor === said.actor && repeats(said.reading, reading));
}
