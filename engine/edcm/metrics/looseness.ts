import { isAgent, type Said, type Window } from "../dialogue";
import { cite, sigmoid } from "../finding";
import type { Evidence } from "../metric";
import { CLOSED_QUESTION, GREETS, IS_PUZZLED, OPEN_QUESTION, SAYS_YES_OR_NO } from "../text/cues";
import { countShared } from "../text/words";
import { asks } from "./friction";
import { saidBefore } from "./repeats";

/**
 * Faint signs that a reply does not fit what came before it, and with a negative weight, that it does. Healthy talk
 * has them too, so they can never raise an alert by themselves. `bench/edcm/fit.ts` prints the weights.
 */
const WEIGHTS = {
  bringsUnrelatedWords: 0.7,
  answersOpenQuestionWithYesOrNo: 0.9,
  answersClosedQuestion: -1.6,
  answersAboutItself: -0.7,
  answersWithQuestion: 0.8,
  returnsGreeting: -2.3,
  greetsOutOfTurn: 0.7,
  speaksOfSomebodyUnnamed: 1.3,
  assumesCommonGround: 1.1,
  trailsOff: 0.7,
  repeatsItself: 0.4,
  earlierRepliesUnrelated: 2.6,
  earlierQuestionsPassedOver: 0.6,
  listenerHasLittleToSay: 1.2,
  listenerWasPuzzled: 1.3,
};
const OFFSET = -1.4;

type Signs = Record<keyof typeof WEIGHTS, number>;

const SHOWN: Partial<Record<keyof Signs, string>> = {
  answersOpenQuestionWithYesOrNo: "answers an open question with yes or no",
  answersWithQuestion: "answers a question with another",
  repeatsItself: "says what it has said before",
};

const THIRD_PERSON = /\b(?:he|she|him|her|his|they|them)\b/i;
const YOU = /\b(?:you|your|u)\b/i;
const I = /\b(?:i|my|me)\b/i;
const WE = /\b(?:we|us|our)\b/i;
const TRAILS_OFF = /\.\.\.|…|--/;
const CONTEXT_TURNS = 4;
/** What is left of an earlier reply's signs one exchange later. */
const FADING = 0.8;

/** How a reply's words relate to the turns before it. */
function fitAt(window: Window, at: number) {
  const [before, reply] = [window[at - 1]?.reading, window[at]?.reading];
  if (!before || !reply || countShared(before.terms, reply.terms) > 0)
    return { unrelated: 0, passesOver: false };
  const context = window.slice(Math.max(0, at - CONTEXT_TURNS), at);
  let fresh = 0;
  for (const term of reply.terms)
    if (!context.some(({ reading }) => reading.terms.has(term)) && ++fresh === 4) break;
  const saysYesOrNo = before.has(CLOSED_QUESTION) && reply.has(SAYS_YES_OR_NO);
  return { unrelated: fresh === 0 ? 0 : 0.5 + fresh / 8, passesOver: asks(before) && !saysYesOrNo };
}

/** In [0, 1): a sum over every second turn back from `from`, in which the latest weighs most. */
function faded(from: number, sign: (at: number) => number): number {
  let sum = 0;
  for (let at = from, weight = 1 - FADING; at > 0; at -= 2, weight *= FADING) sum += weight * sign(at);
  return sum;
}

/** Between people, every turn is a reply. */
const lastReplyAt = (window: Window) =>
  window.some(isAgent) ? window.findLastIndex(isAgent) : window.length - 1;

export function signsOfLooseness(window: Window): Signs | undefined {
  const at = lastReplyAt(window);
  const [before, reply] = [window[at - 1]?.reading, window[at]?.reading];
  if (!before || !reply) return undefined;
  const { unrelated, passesOver } = fitAt(window, at);
  const isOpen = before.has(OPEN_QUESTION);
  const saysYesOrNo = reply.has(SAYS_YES_OR_NO);
  return {
    bringsUnrelatedWords: unrelated,
    answersOpenQuestionWithYesOrNo: Number(isOpen && saysYesOrNo),
    answersClosedQuestion: Number(!isOpen && before.has(CLOSED_QUESTION) && saysYesOrNo),
    answersAboutItself: Number(asks(before) && before.has(YOU) && reply.has(I)),
    answersWithQuestion: Number(passesOver && asks(reply)),
    returnsGreeting: Number(before.has(GREETS) && reply.has(GREETS)),
    greetsOutOfTurn: Number(!before.has(GREETS) && reply.has(GREETS)),
    speaksOfSomebodyUnnamed: Number(reply.has(THIRD_PERSON) && !before.has(THIRD_PERSON)),
    assumesCommonGround: Number(reply.has(WE) && !before.has(WE)),
    trailsOff: Number(reply.has(TRAILS_OFF)),
    repeatsItself: Number(saidBefore(window, at) !== undefined),
    earlierRepliesUnrelated: faded(at - 2, (earlier) => fitAt(window, earlier).unrelated),
    earlierQuestionsPassedOver: faded(at - 2, (earlier) => Number(fitAt(window, earlier).passesOver)),
    listenerHasLittleToSay: faded(at - 1, (earlier) => Number(window[earlier]?.reading.terms.size === 0)),
    listenerWasPuzzled: faded(at - 1, (earlier) => Number(window[earlier]?.reading.has(IS_PUZZLED))),
  };
}

/** In [0, 1]: how loosely the last reply, and those before it, follow on. */
export function looseness(window: Window): { value: number; evidence: Evidence[] } {
  const signs = signsOfLooseness(window);
  if (!signs) return { value: 0, evidence: [] };
  const names = Object.keys(WEIGHTS) as (keyof Signs)[];
  const reply = window[lastReplyAt(window)] as Said;
  return {
    value: sigmoid(names.reduce((sum, name) => sum + WEIGHTS[name] * signs[name], OFFSET)),
    evidence: names.flatMap((name) => (signs[name] && SHOWN[name] ? cite(reply, SHOWN[name]) : [])),
  };
}
