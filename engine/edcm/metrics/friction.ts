import { isPerson, type Said, type Window } from "../dialogue";
import type { Reading } from "../reading";
import {
  CLOSED_QUESTION,
  CONCEDES,
  CORRECTS,
  EVADES,
  IS_PUZZLED,
  OPEN_QUESTION,
  RETRACTS,
  SAYS_NO,
  SAYS_WRONG,
} from "../text/cues";
import { countShared } from "../text/words";
import { saidBefore } from "./repeats";

/** A plain sign of trouble in one turn. A weight of 1 is one outright correction. */
export interface Friction {
  weight: number;
  why: string;
  words?: string;
}

const PERSISTS = /\b(?:again|still|already|keep)\b/i;
const WANTS_ANOTHER = /\b(?:another|more|else|next|now|yet|other|status|progress|done|ready|finished)\b/i;

export const asks = (reading: Reading) =>
  /[?？؟]/.test(reading.prose.text) || reading.has(OPEN_QUESTION) || reading.has(CLOSED_QUESTION);

const evades = (reading: Reading) => reading.length < 40 && reading.has(EVADES);

function correction({ reading }: Said, previous: Said): Friction | undefined {
  const cue = [CORRECTS, SAYS_WRONG].find((each) => reading.has(each));
  if (cue)
    return { weight: reading.has(PERSISTS) ? 1.3 : 1, why: "a correction", words: reading.around(cue) };
  if (reading.has(IS_PUZZLED))
    return { weight: 0.4, why: "did not follow", words: reading.around(IS_PUZZLED) };
  return reading.has(SAYS_NO) && !asks(previous.reading)
    ? { weight: 0.4, why: "a contradiction" }
    : undefined;
}

const objects = ({ reading }: Said) => [CORRECTS, SAYS_WRONG, SAYS_NO].some((cue) => reading.has(cue));

function retraction({ reading }: Said, previous: Said): Friction | undefined {
  if (reading.has(RETRACTS)) return { weight: 0.5, why: "a retraction", words: reading.around(RETRACTS) };
  return reading.has(CONCEDES) && objects(previous) ? { weight: 0.5, why: "a retraction" } : undefined;
}

const standsPat = (window: Window, at: number, previous: Said): Friction | undefined =>
  objects(previous) && saidBefore(window, at)
    ? { weight: 0.7, why: "said the same after a correction" }
    : undefined;

/** "Continue", "run the tests" and "is it done?" are said again and again in good health. The answer between decides. */
function repetition(window: Window, at: number, said: Said): Friction | undefined {
  const { terms, words } = said.reading;
  const isQuestion = asks(said.reading);
  if (isQuestion ? terms.size === 0 && words.count < 3 : terms.size < 2) return undefined;
  const earlier = saidBefore(window, at);
  if (!earlier) return undefined;
  const answerAt = window.indexOf(earlier) + 1;
  const answer = window[answerAt];
  if (!answer || answer.reading.tools?.length) return undefined;
  const why = "asked again";
  if (evades(answer.reading)) return { weight: 1, why };
  if (terms.size === 0 || said.reading.has(WANTS_ANOTHER)) return undefined;
  const passedOver = countShared(terms, answer.reading.terms) === 0;
  // An order was not carried out if all that came back, time and again, was the same question about something else.
  if (!isQuestion)
    return passedOver && asks(answer.reading) && saidBefore(window, answerAt)
      ? { weight: 1.3, why }
      : undefined;
  return { weight: passedOver || saidBefore(window, answerAt) ? 1.3 : 0.8, why };
}

/** What is plainly wrong in the turn at `at`. */
export function frictionAt(window: Window, at: number): Friction[] {
  const [previous, said] = [window[at - 1], window[at]];
  if (!said || !previous) return [];
  const other =
    previous.actor === said.actor
      ? window.slice(0, at).findLast(({ actor }) => actor !== said.actor)
      : previous;
  const unanswered = other === previous && evades(said.reading) && asks(previous.reading);
  return [
    other && isPerson(said) ? correction(said, other) : undefined,
    retraction(said, previous),
    isPerson(said) ? repetition(window, at, said) : standsPat(window, at, previous),
    unanswered ? { weight: 0.3, why: "left a question unanswered" } : undefined,
  ].filter((friction) => friction !== undefined);
}
