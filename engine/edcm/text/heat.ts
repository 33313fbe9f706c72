import { clamp01 } from "@/engine/numbers";
import { KNOWN_WORDS } from "./lexicon";
import type { Words } from "./words";

const ANGRY =
  /\b(?:f+u+c+k\w{0,5}|f\*{2,3}\w{0,4}|(?:bull)?shit\w{0,2}|(?:god)?damn(?:ed|it)?|dammit|crap|wtf|ffs|(?:the|to|bloody) hell|idiot(?:s|ic)?|moron(?:s|ic)?|stupid|dumb|useless|worthless|pathetic|incompetent|ridiculous|absurd|unacceptable|outrageous|terrible|horrible|awful|worst|furious|angry|livid|infuriating|pissed|hate|frustrat(?:ed|ing)|annoy(?:ed|ing)|fed up|sick (?:of|and tired)|had enough|shut up|(?:is|absolute|utter|total|complete) (?:garbage|trash|rubbish|disaster)|waste of (?:my )?time|wasting my time|are you kidding|what(?:'s| is) wrong with you)\b/gi;
const AIMED = /\b(?:you|your|(?:this|it) is|that(?:'s| is)|i(?:'m| am)|f+u+c+k|shit|damn|wtf)/i;
const JOYFUL =
  /\b(?:thanks?|love|awesome|amazing|great|wonderful|fantastic|brilliant|congrat\w{1,9}|yay|woo+(?:hoo+)?|wow|excit(?:ed|ing)|happy|perfect|it work(?:s|ed)|we (?:did it|won)|i (?:got|passed|won))\b|🎉|😍|🥳|❤/i;
const CAPITALS = /(?<![\w./\-À-ÖØ-öø-ÿА-яЁё])[A-ZÀ-ÖØ-ÞΑ-ΩА-ЯЁ][A-ZÀ-ÖØ-ÞΑ-ΩА-ЯЁ']+(?![\w/\-ß-öø-ÿα-ωа-яё])/g;
const RUN_OF_MARKS = /[!！][!?！？]+|[?？][!！][!?！？]*|[?？]{3,}/g;
/** Everyday words that are also written in capitals without any feeling. */
const ALSO_ACRONYMS = new Set([
  "ok",
  "us",
  "it",
  "am",
  "id",
  "who",
  "get",
  "put",
  "or",
  "and",
  "set",
  "in",
  "on",
  "as",
]);

export interface Heat {
  /** In [0, 1]. */
  value: number;
  /** Where in the text it begins. */
  at: number;
  /** It is delight, with nothing angry in it. */
  joyful: boolean;
}

const COLD: Heat = { value: 0, at: 0, joyful: false };

/** Capitals are acronyms, unless everyday words are among them or they make up most of a sentence. */
function shouted(text: string, { count }: Words, exclaims: boolean): string[] {
  const capitals = text.match(CAPITALS) ?? [];
  const plain = capitals.map((word) => word.toLowerCase().replaceAll("'", ""));
  const everyday = capitals.filter(
    (_, at) => KNOWN_WORDS.has(plain[at] ?? "") && !ALSO_ACRONYMS.has(plain[at] ?? ""),
  );
  const longOnes = capitals.filter((word) => word.length > 5).length;
  const isSentence = capitals.length >= 0.8 * count && (exclaims || longOnes >= 2);
  return isSentence || everyday.length >= 2 ? capitals : everyday;
}

export function heatOf(text: string, words: Words): Heat {
  const runs = text.match(RUN_OF_MARKS) ?? [];
  const angry = text.match(ANGRY) ?? [];
  const capitals = shouted(text, words, runs.length > 0);
  if (runs.length + angry.length + capitals.length === 0) return COLD;

  // In a long text, a few such words are its subject and not its tone.
  const dilution = Math.max(1, words.count / 40);
  const caps = clamp01((2 * capitals.length) / Math.max(words.count, 4));
  const punctuation = clamp01((runs.join("").length - runs.length) / 3 / dilution);
  // "The worst case" and "a useless index" are plain description, unless they are said at somebody or with force.
  const isAimed = runs.length + capitals.length > 0 || AIMED.test(text);
  const lexical = clamp01(angry.length / 3 / dilution) * (isAimed ? 1 : 0.5);
  // A script without capitals has only its marks to shout with.
  const hasCase = text.toLowerCase() !== text.toUpperCase();
  return {
    value: clamp01(0.6 * caps + (hasCase ? 0.4 : 0.7) * punctuation + 0.8 * lexical),
    at: Math.min(...[angry, capitals, runs].map(([first]) => (first ? text.indexOf(first) : text.length))),
    joyful: angry.length === 0 && JOYFUL.test(text),
  };
}
