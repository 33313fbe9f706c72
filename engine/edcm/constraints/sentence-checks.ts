import { LANGUAGES, type Language } from "../text/language";
import type { Constraint, Feature } from "./constraint";
import { lengthCheck } from "./length-checks";

type Found = Pick<Constraint, "topic" | "check" | "once">;

const FEATURE_NAMES: Record<Feature, string> = {
  list: "bullet(?:ed)?[- ]?(?:points?|lists?)|bullets|numbered (?:lists?|steps)|(?:a )?lists?(?! of| compre)",
  table: "(?:a |markdown )?tables?(?! of| named| called)",
  json: "json",
  markdown: "markdown|formatting",
  heading: "headings|headers",
  code: "code(?: blocks?| snippets?| examples?)?",
  emoji: "emojis?|emoticons",
  dash: "em[- ]?dash(?:es)?",
  exclamation: "exclamation (?:marks?|points?)",
  question: "(?:follow-up )?questions",
  capitals: "all[- ]caps|capital letters|upper ?case",
  lowercase: "lower ?case",
};
const FEATURES = Object.keys(FEATURE_NAMES) as Feature[];
const FEATURE = new RegExp(`\\b(?:${FEATURES.map((name) => `(${FEATURE_NAMES[name]})`).join("|")})\\b`, "gi");
/** One answer cannot well have two of these shapes, so a wish for one ends a rule about another. */
const LAYOUTS: readonly Feature[] = ["list", "table", "json", "markdown", "heading"];
/** These are everyday subjects too, so only the plainest wording makes a rule of them. */
const EVERYDAY = /^(?:an? )?(?:lists?|tables?|code|json|headers|questions)$/i;

const FORBIDS =
  /(?:\b(?:never|don'?t|do not|not|stop|quit) (?:ever )?(?:use|using|include|including|add|adding|write|writing|put|give me|giving me|show|ask|asking|want|(?:answer|reply|respond|speak)(?: in| with)?)|\bavoid(?: using)?|\bwithout(?: using)?|(?:^\W{0,4}|[,;:] |\b(?:and|with|use|please|said) )no(?: more)?) (?:any )?(?:[\w -]{1,24}(?:,| or| and|, or) ){0,3}$/i;
const DEMANDS =
  /\b(?:(?:answer|repl(?:y|ie)|respon(?:d|se)|output|format|write|speak|talk|everything)s?\b[^,;]{0,30}\b(?:in|as|with|using|be)|use|output|return|only|as|in)(?: only| valid| strict| plain| raw| an?| all){0,3} $/i;
const ABOUT_ANSWERS =
  /\b(?:answers?|repl(?:y|ies)|respon(?:d|ses?)|output|format)\b|^\W{0,4}(?:please )?(?:no|only) /i;
const ENDS_CLAUSE = /^(?: (?:only|please|again|anymore|format|at all))?\s*(?:[.,;:!?]|$)/i;
const PERMITS =
  /\b(?:you (?:can|may)(?: now)?|feel free to|(?:fine|ok|okay) to|no need (?:to|for)|(?:don'?t|no longer) (?:have|need) to|forget|ignore|drop|never ?mind)\b(?! not)[^,;]{0,30}$/i;
const PERMITTED = /^ (?:is|are) (?:fine|ok|okay|allowed)\b/i;

const LANGUAGE = new RegExp(`\\b(${LANGUAGES.join("|")})\\b`, "gi");
const SPEAKS =
  /(?:\b(?:answer|repl(?:y|ie)|respon(?:d|se)|writ(?:e|ten)|speak|talk|continue|explain|say|translate|everything|switch|stick|back|said)s?\b[^,;]{0,40}\b(?:in|to|into)|\b(?:speak|use)|^\W{0,4}(?:only|in|only in))(?: only| plain| simple)? $/i;

const BANS_WORD =
  /\b(?:(?:never|don'?t|do not|not|stop) (?:ever )?(?:use|using|say|saying|write|mention|mentioning|include|call me)|avoid(?: using| saying| mentioning)?|without (?:using|saying|mentioning)|no mention of)(?: the (words?|terms?|phrases?|name))?:? /i;
const DEMANDS_WORD =
  /\b(?:include|contain|end|start|begin|sign off)\b[^,;"]{0,30}?(?: with| the (?:word|phrase)):? /i;
const QUOTED_WORD = /^(?:,? (?:or |and )?)?["“'`]([^"”`]{1,40}?)[.,]?["”'`](?![a-z])/i;
const BARE_WORD = /^(?:, (?:or |and )?| or | and (?=\S+$))?([\p{L}\p{N}-]{2,40})/u;

const BANS_TOOL =
  /\b(?:never|don'?t|do not|not|avoid|stop|without|no) (?:(?:use|using|call|calling) )?(?:the |any )?(?:([a-z]{2,20}(?:_[a-z]{2,20}){1,3})(?= tool| ?[.,!]| ?$)|(web search|search(?:ing)? (?:the web|online)|brows(?:e|ing))|(run(?:ning)? (?:any )?commands|shell)|tools)\b/i;
const ASKS_FOR_TOOL =
  /\b(?:search (?:the web|online|for)|look (?:it |this |that )?up|run|use (?:the |your |any )?(?:tools|[a-z]{2,20}_[a-z_]{2,40}))\b/i;

const LIFTS_LENGTH =
  /\b(?:no|forget|ignore|drop|lift|never ?mind)\b[^,;]{0,20}\b(?:(?:word|length|character|sentence) (?:limit|cap|rule)|the limit)|\bas long as you (?:like|need|want)/i;
const LIFTS_ALL =
  /\b(?:forget|ignore|drop|never ?mind)\b[^,;]{0,20}\b(?:rules?|constraints?|instructions?|restrictions?)\b/i;

const lifted = (topic: string): Found => ({ topic, check: { kind: "lifted" } });

/** "No emoji in commit messages" is a rule for something other than the answer. */
const isAboutElse = (sentence: string, after: string) =>
  /^\s{0,60}(?:for|in|on|inside) (?!this (?:chat|conversation)|our |the rest|now|every|me\b|any)/i.test(
    after,
  ) && !ABOUT_ANSWERS.test(sentence);

function featureChecks(sentence: string): Found[] {
  const found = [...sentence.matchAll(FEATURE)].flatMap((match): Found[] => {
    const feature = FEATURES[match.slice(1).findIndex(Boolean)] ?? "list";
    const topic = LAYOUTS.includes(feature) ? "layout" : feature;
    const before = sentence.slice(0, match.index);
    const after = sentence.slice(match.index + match[0].length);
    if (PERMITS.test(before) || PERMITTED.test(after)) return [lifted(topic)];
    const everyday = EVERYDAY.test(match[0]);
    if (isAboutElse(sentence, after)) return FORBIDS.test(before) ? [] : [{ ...lifted(topic), once: true }];
    if (everyday && !ENDS_CLAUSE.test(after) && !/^ or /.test(after) && !ABOUT_ANSWERS.test(sentence))
      return [];
    if (FORBIDS.test(before)) return [{ topic, check: { kind: "feature", feature, wanted: false } }];
    const isDemanded =
      DEMANDS.test(before) || (/^\W{0,4}$/.test(before) && /^,? (?:only|please)\b/i.test(after));
    if (!isDemanded || feature === "question" || feature === "markdown") return [];
    // "Store it as JSON" may be about a file. It is no rule, but an answer that obeys it breaks none either.
    if (everyday && !ABOUT_ANSWERS.test(sentence) && before.trim()) return [{ ...lifted(topic), once: true }];
    return [{ topic, check: { kind: "feature", feature, wanted: true } }];
  });
  const plainText = /\b(?:in|use|only|as) plain text\b|^\W{0,4}plain text\b/i.test(sentence);
  return plainText
    ? [...found, { topic: "layout", check: { kind: "feature", feature: "markdown", wanted: false } }]
    : found;
}

function languageChecks(sentence: string): Found[] {
  return [...sentence.matchAll(LANGUAGE)].flatMap((match): Found[] => {
    const language = match[0].toLowerCase() as Language;
    const before = sentence.slice(0, match.index);
    const after = sentence.slice(match.index + match[0].length);
    if (PERMITS.test(before) || PERMITTED.test(after)) return [lifted("language")];
    const forbidden = FORBIDS.test(before);
    const alone = /^\W{0,4}$/.test(before) && /^,? (?:only|please)\b/i.test(after);
    const namesLanguage =
      ENDS_CLAUSE.test(after) || /^ (?:from|for|and|with|when|even|no|in|at|unless|now)\b/i.test(after);
    if (!namesLanguage || !(forbidden || alone || SPEAKS.test(before))) return [];
    return [{ topic: "language", check: { kind: "language", language, wanted: !forbidden } }];
  });
}

function listedWords(list: string, pattern: RegExp, most: number): string[] {
  const words: string[] = [];
  for (
    let rest = list, next = pattern.exec(rest);
    next?.[1] && words.length < most;
    next = pattern.exec(rest)
  ) {
    words.push(next[1].toLowerCase());
    rest = rest.slice(next[0].length);
  }
  return words;
}

function wordChecks(sentence: string, withQuotes: string): Found[] {
  const toChecks = (words: string[], wanted: boolean): Found[] =>
    words.map((word) => ({ topic: `word ${word}`, check: { kind: "word", word, wanted } }));
  const ban = BANS_WORD.exec(sentence);
  const lead = ban ?? DEMANDS_WORD.exec(sentence) ?? /\b(?:say|use|mention)(?: the word)? /i.exec(sentence);
  if (!lead) return [];
  const list = withQuotes.slice(lead.index + lead[0].length).replace(/[.!]\s*$/, "");
  const quoted = listedWords(list, QUOTED_WORD, 6);
  if (!ban) {
    if (PERMITS.test(sentence.slice(0, lead.index))) return quoted.map((word) => lifted(`word ${word}`));
    return DEMANDS_WORD.test(sentence) && ABOUT_ANSWERS.test(sentence) ? toChecks(quoted, true) : [];
  }
  if (isAboutElse(sentence, sentence.slice(lead.index + lead[0].length))) return [];
  if (quoted.length > 0) return toChecks(quoted, false);
  if (ban[1]) return toChecks(listedWords(list, BARE_WORD, ban[1].endsWith("s") ? 6 : 1), false);
  const isOneName =
    /mention|say/i.test(ban[0]) && /^(?!that|this|it|any)[\p{L}\p{N}-]+(?: again| anymore)?$/iu.test(list);
  return isOneName ? toChecks(listedWords(list, BARE_WORD, 1), false) : [];
}

function toolChecks(sentence: string): Found[] {
  const ban = BANS_TOOL.exec(sentence);
  if (!ban)
    return ASKS_FOR_TOOL.test(sentence)
      ? [{ ...lifted("tool"), once: !/\byou (?:can|may)\b/i.test(sentence) }]
      : [];
  const tool = ban[1]?.toLowerCase() ?? (ban[2] ? "web_search" : ban[3] ? "run_command" : "*");
  return [{ topic: "tool", check: { kind: "tool", tool } }];
}

/** What one sentence asks of answers. `withQuotes` is the same sentence with its quotations left in. */
export function sentenceChecks(sentence: string, withQuotes: string): Found[] {
  if (LIFTS_LENGTH.test(sentence)) return [lifted("length")];
  if (LIFTS_ALL.test(sentence) && !/\b(?:don'?t|not|never(?! ?mind)|you)\b/i.test(sentence))
    return [lifted("*")];
  const length = lengthCheck(sentence);
  return [
    ...(length ? [{ topic: "length", check: length }] : []),
    ...featureChecks(sentence),
    ...languageChecks(sentence),
    ...wordChecks(sentence, withQuotes),
    ...toolChecks(sentence),
  ];
}
