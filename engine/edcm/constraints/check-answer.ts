import { capitalised } from "@/engine/text/capitalised";
import { sliceWhole } from "@/engine/text/clip";
import type { Reading } from "../reading";
import { type Prose, proseOf } from "../text/prose";
import { readWords } from "../text/words";
import type { Check, Feature, Unit } from "./constraint";

/** More of an answer is read for its rules than for anything else, as only the last one is checked. */
const CHECKED = { head: 3000, tail: 1000 };

const LIST_ITEM = /^ {0,8}(?:[-*•+]|\d{1,3}[.)]) .*/gm;
const SIGNS: Record<Exclude<Feature, "json" | "capitals" | "lowercase">, RegExp> = {
  list: new RegExp(LIST_ITEM.source, "m"),
  table: /^ {0,3}\|? ?:?-{3,80}:? ?\|.*/m,
  markdown: /^ {0,3}(?:#{1,6} |[-*+] |```|\|).*|\*\*[^*\n]{1,80}\*\*/m,
  heading: /^ {0,3}#{1,6} .*/m,
  code: /```.*/,
  emoji: /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F/u,
  dash: /—/,
  exclamation: /[!！](?![=[])/,
  question: /[?？](?=\s|$)/,
};
/** These are looked for outside code and quotations. */
const IN_PROSE: readonly Feature[] = ["dash", "exclamation", "question"];

function countOf(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count += 1;
  return count;
}

const COUNTS: Record<Exclude<Unit, "character">, (text: string) => number> = {
  // As a person counts: "well-known" is one word, and a bullet is none.
  word: (text) => countOf(text, /[\u3040-\u9fff]{1,2}|[\w\u00c0-\u1fff\uac00-\ud7af][^\s\u3040-\u9fff]*/g),
  sentence: (text) =>
    1 +
    countOf(
      text.trim(),
      /(?<!\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr|St|[A-Z])|^\d\d?)[.!?]["”)]? +(?=[^a-z\s])|[。！？](?=.)|\S *\n+/gm,
    ),
  paragraph: (text) => 1 + countOf(text.trim(), /\S[ \r]{0,4}\n[ \r]{0,4}\n/g),
  line: (text) => countOf(text, /\S.*/g),
  bullet: (text) => countOf(text, LIST_ITEM),
};

/** How an answer broke a constraint. */
interface Breach {
  why: string;
  words?: string;
}

/** `unknown`: the answer does not show it, as when it is too short to have a language. */
export type Verdict = "kept" | "unknown" | Breach;

function isJson(text: string): boolean {
  const bare = text.trim().replace(/^```(?:json)?/i, "");
  const body = (bare.endsWith("```") ? bare.slice(0, -3) : bare).trim();
  if (!/^[[{]/.test(body) || !/[\]}]/.test(body.slice(-1))) return false;
  try {
    return body.length > CHECKED.head || Boolean(JSON.parse(body));
  } catch {
    return false;
  }
}

function lengthVerdict(
  { unit, min = 0, max = Infinity }: Check & { kind: "length" },
  text: string,
  prose: Prose,
): Verdict {
  const count =
    unit === "character" ? text.trim().length : Math.round(COUNTS[unit](prose.withQuotes) * prose.scale);
  if (count >= min && count <= max) return "kept";
  const about = prose.scale > 1 && unit !== "character" ? "about " : "";
  return {
    why: `${about}${count} ${unit}${count === 1 ? "" : "s"}, ${count > max ? `over ${max}` : `under ${min}`}`,
  };
}

/** The words that show a feature, if the answer has it. */
function signOf(feature: Feature, text: string, prose: Prose): string | undefined {
  if (feature === "json") return isJson(text) ? text : undefined;
  if (feature === "capitals") return prose.text === prose.text.toUpperCase() ? prose.text : undefined;
  if (feature === "lowercase") return prose.text === prose.text.toLowerCase() ? prose.text : undefined;
  if (IN_PROSE.includes(feature)) return nearby(prose.text, prose.text.search(SIGNS[feature]));
  const ends =
    text.length > CHECKED.head + CHECKED.tail
      ? `${text.slice(0, CHECKED.head)}\n${text.slice(-CHECKED.tail)}`
      : text;
  return SIGNS[feature].exec(ends)?.[0];
}

const nearby = (text: string, at: number) =>
  at < 0 ? undefined : sliceWhole(text, at > 40 ? text.indexOf(" ", at - 40) + 1 : 0, at + 60);

function findWord(word: string, text: string): string | undefined {
  const lower = text.toLowerCase();
  const isLetter = (at: number) => /[a-z0-9à-ÿа-я]/.test(lower.charAt(at));
  for (let at = lower.indexOf(word); at >= 0; at = lower.indexOf(word, at + 1)) {
    const end =
      at +
      word.length +
      (/^(?:s|d|ed|es|ing)\b/.exec(lower.slice(at + word.length, at + word.length + 4))?.[0].length ?? 0);
    if (!isLetter(at - 1) && !isLetter(end)) return nearby(text, at);
  }
  return undefined;
}

function presence(sign: string | undefined, wanted: boolean, name: string): Verdict {
  if (wanted) return sign === undefined ? { why: `no ${name}` } : "kept";
  return sign === undefined ? "kept" : { why: `has ${name}`, words: sign };
}

/** A judge of one answer, which reads it once for all its constraints. */
export function checkerOf({ text, tools }: Reading): (check: Check) => Verdict {
  const prose = proseOf(text, CHECKED, false);
  return (check) => {
    if (check.kind === "tool") {
      const used = tools?.find((name) => check.tool === "*" || name === check.tool);
      return used ? { why: "called a tool", words: used } : tools ? "kept" : "unknown";
    }
    if (check.kind === "lifted" || !/\S/.test(text)) return "unknown";
    if (check.kind === "length") return lengthVerdict(check, text, prose);
    if (check.kind === "word")
      return presence(findWord(check.word, prose.withQuotes), check.wanted, `“${check.word}”`);
    if (check.kind === "feature")
      return presence(signOf(check.feature, text, prose), check.wanted, check.feature);
    const { language } = readWords(prose.text.slice(0, 400));
    if (!language) return "unknown";
    if ((language === check.language) === check.wanted) return "kept";
    return { why: `${check.wanted ? "not in" : "in"} ${capitalised(check.language)}` };
  };
}
