import { termsOf } from "@/engine/search/terms";

/** Of which somebody has one at a time. "My sister is a nurse" does not end "My sister is 30", so a sister is not here. */
const SINGLE =
  "name|nickname|address|e-?mail|number|birthday|age|job|title|employer|boss|manager|city|country|time ?zone|" +
  "size|weight|height|salary|budget|deadline|date|password|code|pin|plate|doctor|dentist";

const FAVOURITE = "(?:favou?rite|preferred|current|default|main|primary)";

/** Each gives who or what a statement is about, and which of its properties. English only. */
const STATEMENTS: [RegExp, string][] = [
  [new RegExp(`^(.*\\b(?:${SINGLE})|.*\\b${FAVOURITE} .+?) (?:is|has changed to)\\b`, "i"), "is"],
  [/^(.*?)\b(?:lives?|(?:has |have )?moved|(?:am|is) (?:now )?(?:living|based)) (?:in|to|at)\b/i, "lives"],
  [/^(.*?)\b(?:works?|(?:am|is) (?:now )?working) (?:at|for)\b/i, "works at"],
  [/^(.*?)\b(?:works?|(?:am|is) (?:now )?working) as\b/i, "works as"],
  [/^(.*?)\b(?:am|is) (?:now )?\d+ years old\b/i, "age"],
];

/** A fact is the user's own unless it says otherwise, and a change is still about the same thing. */
const ASIDES = new Set(
  "user i my currently current new now recently just the of has have s ve".split(" ").flatMap(partsOf),
);

/** A search drops stop words. Here they tell "your name" from "my name", and "vitamin A" from "vitamin D". */
function partsOf(word: string): string[] {
  const terms = termsOf(word);
  return terms.length > 0 ? terms : [word.toLowerCase()];
}

const WORD = /[\p{L}\p{M}\p{N}]+|\p{Emoji_Presentation}|\b[+#]+/gu;

const keyOf = (words: string) =>
  (words.replace(/\b(favo|colo)ur/gi, "$1r").match(WORD) ?? [])
    .flatMap(partsOf)
    .filter((part) => !ASIDES.has(part))
    .join(" ");

/** What a fact is about. Of two that share a subject, the newer supersedes the older. */
export function subjectsOf(text: string, topic: string | null): string[] {
  // What else such a fact says would be lost with it.
  const saysMore = /[;,] | and |[.!?] \S/.test(text.replace(/, \p{Lu}/gu, ""));
  const stated = STATEMENTS.flatMap(([pattern, property]) => {
    const about = saysMore ? undefined : pattern.exec(text)?.[1];
    return about === undefined || /\b(?:not|never|no longer|used to)\b|n't/i.test(about)
      ? []
      : `${property}: ${keyOf(about)}`;
  });
  return [...(topic && keyOf(topic) ? [`topic: ${keyOf(topic)}`] : []), ...stated];
}
