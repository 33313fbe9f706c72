import { excerpt } from "../finding";
import { NEGATED, WANTS_LENGTH } from "../text/cues";
import { LANGUAGES } from "../text/language";
import type { Prose } from "../text/prose";
import type { Constraint } from "./constraint";
import { sentenceChecks } from "./sentence-checks";

const SENTENCE = /(?:[^.!?\n]|[.!?](?=\S)){1,240}[.!?]?/g;
const MOST_SENTENCES = 12;

/** Few sentences hold any of these, which spares the rest every other pattern. */
const MAY_DECLARE = new RegExp(
  `\\b(?:word|sentence|char|paragraph|line|bullet|list|table|json|markdown|format|head|code|emo|em[- ]?dash|exclam|questions|cap|upper|lower|plain|brief|short|concise|succinct|terse|never|avoid|without|say|mention|tool|search|brows|run|look|forget|ignore|drop|limit|long|with|us(?:e|ing)|call|include|yes or no|${LANGUAGES.join("|")})`,
  "i",
);

const LEAD_IN =
  "^[\\W\\d]{0,6}(?:(?:please|and|also|but|so|now|ok|okay|just|again|hey|hi|thanks|actually|remember|rules?|constraints?|no|i said)\\W{1,3}){0,3}";
/** A sentence that tells or asks the listener, and is not about the speaker or somebody else. */
const ADDRESSES = new RegExp(
  `${LEAD_IN}(?!(?:i|i'm|i've|my|we|our|he|she|they|it|its|it's|this|that|that's|there|the|an?|his|her|their|what|what's|why|how|who|when|where|which|is|are|does|did|do (?:you|i|we))\\b)[\\w\\[]|\\b(?:(?:can|could|would|will) you|please|you (?:must|should|can|may|need|don'?t)|i (?:want|need|prefer|said|asked|told|would like)|i'd like|(?:answers?|repl(?:y|ies)|responses?|output) (?:must|should)|from now on|limit)\\b`,
  "i",
);
/** "You speak Spanish?" asks about the listener, where "Can you speak Spanish?" may ask something of them. */
const ASKS_ABOUT = new RegExp(
  `${LEAD_IN}(?:(?:have|had|were|don'?t|didn'?t|haven'?t) )?(?:you|u) (?!must|should|can|could|may|need|will|mind)(?!.*\\bplease\\b).*\\?$`,
  "i",
);
const LASTS =
  /\b(?:always|never|every|each|all (?:of )?(?:your|answers|replies|responses)|answers|replies|responses|from (?:now|here) on|going forward|any ?more|no more|stop|again|rest of|rules?|constraints?)\b/i;
/** A rule with no task of its own is about the conversation. */
const BARE_RULE = new RegExp(
  `${LEAD_IN}(?:(?:can|could|would) you (?:please )?|you (?:must|should) |i (?:want|need) you to )?(?:only )?(?:answer|reply|respond|speak|talk|keep|limit|stick|stay|switch|continue|use|avoid|be|no|don'?t|do not|max|at most|write (?:only )?in|\\w{1,12}(?: \\w{1,12})? only)\\b`,
  "i",
);
const THIS_ONCE =
  /\b(?:this (?:time|once|one|question|answer)|for now|(?:answer|keep) (?:this|that))\b|(?<!rules?|constraints?|remember|said|again): /i;

/** The checkable constraints in somebody's words. In `standing` text, such as instructions, every one lasts. */
export function findConstraints({ text, withQuotes }: Prose, standing = false): Constraint[] {
  const found: Constraint[] = [];
  let read = 0;
  for (const { 0: untrimmed, index } of MAY_DECLARE.test(text) ? text.matchAll(SENTENCE) : []) {
    if (!MAY_DECLARE.test(untrimmed)) continue;
    if (++read > MOST_SENTENCES * (standing ? 4 : 1)) break;
    const sentence = untrimmed.trimStart();
    if (!standing && (!ADDRESSES.test(sentence) || ASKS_ABOUT.test(sentence))) continue;
    const quoted = withQuotes.slice(index + untrimmed.length - sentence.length, index + untrimmed.length);
    const lasts = standing || LASTS.test(sentence) || (BARE_RULE.test(sentence) && !THIS_ONCE.test(sentence));
    for (const each of sentenceChecks(sentence, quoted)) {
      const once = each.once ?? (each.check.kind === "lifted" ? THIS_ONCE.test(sentence) : !lasts);
      if (!(standing && once)) found.push({ ...each, words: excerpt(quoted), once });
    }
  }

  const wish = standing || found.some(({ topic }) => topic === "length") ? null : WANTS_LENGTH.exec(text);
  if (wish && !NEGATED.test(text.slice(Math.max(0, wish.index - 30), wish.index)))
    found.push({ topic: "length", check: { kind: "lifted" }, words: wish[0], once: true });
  return found;
}
