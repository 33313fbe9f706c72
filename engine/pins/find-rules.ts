import { introducesPaste, ownWords, PASTED } from "./own-words";
import { LOOSE_PHRASE, PIN_REQUEST, PLAIN_PHRASE, words } from "./phrases";

const ITEM = "[ \\t]{0,8}(?:[-*•+]|\\d{1,3}[.)]|[a-z]\\)) ";
const ABBREVIATION =
  "(?<![\\p{L}\\p{N}])(?:\\p{L}\\.\\p{L}|[Vv]s|cf|approx|incl|Mrs?|Ms|Dr|Prof|St|bzw|ca|z|z\\. B|p|ex|ej|[A-HJ-Z] ?\\. ?[A-Z])";

/** A line break ends a sentence unless the line was only wrapped. */
const SENTENCE_END = new RegExp(
  `(?:[!?؟।]|(?<!${ABBREVIATION}|^ {0,8}\\d{1,3})\\.(?!(?<=etc\\.) \\p{Ll}))[)*_]{0,3}(?=\\s|$(?![\\s\\S]))|[。！？]|` +
    `(?<!,)\\n(?!\\p{Ll})|(?<=:)\\n|\\n(?=\\n|${ITEM})`,
  "gmu",
);
const LIST = new RegExp(`(?:\\s{0,4}^${ITEM}.*(?:\\n {2,}\\S.*)*)+`, "my");
const PARAGRAPH = /\s*.+(?:\n.+)*/y;

const QUESTION =
  /[?？؟][!)*_]*$|^¿|^(?:(?:what|why|how|when|where|who|which) (?:is|are|do|does|will|would|should|can|happens)|(?:should|shall|will|can|could|do|am) (?:i|we))\s/iu;
/** "Can you keep it short?" asks for something, not about it. */
const POLITE_REQUEST = /\b(?:can|could|would) you\b(?! (?:tell|explain|say|translate)\b)/i;
const REPORTED = new RegExp(
  words("said|says|told|tells|wrote|writes|announced|decided|phrase|words?|means?|song|sagte?|dit|dijo"),
  "iu",
);
const LEAD_IN = /^[\s\-*•_\d.)]*(?:(?:please|ok(?:ay)?|and|also|but|so|now|thanks|great|oh)[\s,:—-]+)*$/i;
const LITERAL_AFTER = /^ (?:with|to|in|into|on|at|by|and|is|was|the|means)\b/i;
const LITERAL_BEFORE =
  /^(?:the|an?|it|this|that|he|she|they|we|our|my|i(?! want| need| prefer|['’]d like))\b|(?:\b(?:is|are|was|were|be|keeps?|kept|not|stop|start)|['’](?:s|re|m)) $/i;

const hasWords = (text: string) => /\p{L}/u.test(text);

function setsRule(sentence: string): boolean {
  const plain = PLAIN_PHRASE.exec(sentence);
  const phrase = plain ?? LOOSE_PHRASE.exec(sentence);
  if (!phrase || (QUESTION.test(sentence) && !POLITE_REQUEST.test(sentence))) return false;
  const before = sentence.slice(0, phrase.index);
  const after = sentence.slice(phrase.index + phrase[0].length);
  if (
    REPORTED.test(before) &&
    !/^(?:please )?(?:use|avoid|never|always|do|don['’]t|keep|answer)\b/i.test(before)
  )
    return false;
  if (introducesPaste(before, false)) return false;
  if (plain) return true;
  if (LEAD_IN.test(before)) return !LITERAL_AFTER.test(after);
  return !hasWords(after.replace(/please|thanks/i, "")) && !LITERAL_BEFORE.test(before);
}

function matchAt(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Where the rule lies that this sentence begins, if it begins one. */
function ruleAt(own: string, start: number, end: number): [number, number] | undefined {
  const raw = own.slice(start, end);
  const sentence = raw.trim();
  const request = PIN_REQUEST.exec(raw);
  if (request && LEAD_IN.test(raw.slice(0, request.index)) && !QUESTION.test(sentence)) {
    const from = start + request.index + request[0].length;
    const to = matchAt(PARAGRAPH, own, from) ?? from;
    return [from, matchAt(LIST, own, to) ?? to];
  }
  if (!setsRule(sentence)) return undefined;
  const goesOn = /[:：]$/.test(sentence) ? matchAt(PARAGRAPH, own, end) : undefined;
  // The next item of the list that the rule itself stands in is no part of it.
  const list = new RegExp(`^${ITEM}`).test(sentence) ? undefined : matchAt(LIST, own, end);
  return [start, list ?? goesOn ?? end];
}

/** The standing rules that a message sets in its writer's own words, each word for word. */
export function findRules(message: string): string[] {
  if (![PLAIN_PHRASE, LOOSE_PHRASE, PIN_REQUEST].some((phrase) => phrase.test(message))) return [];
  const text = message.replace(/\r\n?/g, "\n");
  const own = ownWords(text);
  const rules: string[] = [];
  for (let start = 0; start < own.length; ) {
    const end = Math.max(matchAt(SENTENCE_END, own, start) ?? own.length, start + 1);
    const rule = ruleAt(own, start, end);
    if (rule) {
      const said = own.slice(...rule);
      const whole = !said.includes(PASTED) && !/[:：]\s*$/.test(said);
      if (whole && hasWords(said.replace(PLAIN_PHRASE, "").replace(LOOSE_PHRASE, "")))
        rules.push(text.slice(...rule).trim());
    } else if (introducesPaste(own.slice(start, end), own[end - 1] === "\n" || own[end] === "\n")) break;
    start = Math.max(end, rule?.[1] ?? 0);
  }
  return rules;
}
