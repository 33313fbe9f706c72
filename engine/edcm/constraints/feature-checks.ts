import type { Feature } from "./constraint";
import {
  ABOUT_ANSWERS,
  ENDS_CLAUSE,
  FORBIDS,
  type Found,
  isAboutElse,
  lifted,
  MOST_IN_A_SENTENCE,
  PERMITS,
  PERMITTED,
} from "./wording";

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

const DEMANDS =
  /\b(?:(?:answer|repl(?:y|ie)|respon(?:d|se)|output|format|write|speak|talk|everything)s?\b[^,;]{0,30}\b(?:in|as|with|using|be)|use|output|return|only|as|in)(?: only| valid| strict| plain| raw| an?| all){0,3} $/i;

export function featureChecks(sentence: string): Found[] {
  const found = [...sentence.matchAll(FEATURE)].slice(0, MOST_IN_A_SENTENCE).flatMap((match): Found[] => {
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
