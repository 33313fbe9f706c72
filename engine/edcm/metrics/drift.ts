import { clamp01 } from "@/engine/numbers";
import { endsWithoutTopic, isAgent, isPerson, type Said, type Window } from "../dialogue";
import { cite, excerpt, type Finding, NO_TOPIC, NOTHING_TO_MEASURE } from "../finding";
import type { Evidence } from "../metric";
import {
  ASKS_FOR_HELP,
  CHANGES_SUBJECT,
  FOLLOWS_ON,
  HOLD_ME_TO_IT,
  OWN_GOAL,
  SHARED_GOAL,
  WISH,
} from "../text/cues";
import { countShared, readWords, type Words } from "../text/words";

/** How far one turn moves DRIFT toward its own distance: four turns away pass 0.8, and one aside does not. */
const STEP = 0.36;
/** Back on the goal is back at once. */
const STEP_BACK = 0.7;
/** The shares of a turn's terms, found in earlier talk about the goal, at which it is away and at which it is near. */
const SHARE = { away: 0.15, near: 0.4 };
const NEAR = 0.5;
/** An answer or a follow-up with words of its own is only this much further off than the turn before it. */
const FOLLOW_ON_COST = 0.2;
/** Who stays away from their own goal for this many turns has chosen to. */
const GIVEN_UP_TURNS = 14;

export interface Goal {
  words: string;
  terms: Words["terms"];
}

export const toGoal = (text: string): Goal => ({
  words: excerpt(text),
  terms: readWords(text.slice(0, 2000)).terms,
});

function statedGoal(said: Said, isOpening: boolean): Goal | undefined {
  const { reading } = said;
  const own = reading.find(OWN_GOAL);
  const lead =
    reading.find(SHARED_GOAL) ??
    (own && (isOpening || reading.has(ASKS_FOR_HELP)) ? own : null) ??
    (reading.has(HOLD_ME_TO_IT) ? reading.find(WISH) : null);
  if (!lead) return undefined;
  const [sentence = ""] = reading.prose.withQuotes
    .slice(lead.index + lead[0].length)
    .split(/[.!?](?:\s|$)|\n/, 1);
  const goal = toGoal(sentence);
  return goal.terms.size > 0 ? goal : undefined;
}

/** The last goal that a person stated, unless they have changed the subject since. */
function findGoal(window: Window): (Goal & { said: Said }) | undefined {
  const opening = window.find(isPerson);
  for (const said of window.toReversed().filter(isPerson)) {
    const goal = statedGoal(said, said === opening && said.turn <= 1);
    if (goal)
      return window.some((later) => later.turn > said.turn && leaves(later, goal))
        ? undefined
        : { ...goal, said };
  }
  return undefined;
}

const leaves = (said: Said, goal: Goal) =>
  isPerson(said) && said.reading.has(CHANGES_SUBJECT) && countShared(goal.terms, said.reading.terms) === 0;

/**
 * Each turn's distance from the goal, in [0, 1]. A goal has few words and talk about it has many, so the words of
 * every turn that is near it join its vocabulary.
 */
function distancesFrom(goal: Goal, turns: Window): number[] {
  const vocabulary = new Set(goal.terms);
  let last = 1;
  return turns.map((said, at) => {
    const { terms } = said.reading;
    // One of the goal's words in a long text may be chance.
    const namesGoal = countShared(goal.terms, terms) >= Math.min(goal.terms.size, terms.size > 25 ? 2 : 1);
    const share = namesGoal ? 1 : countShared(terms, vocabulary) / terms.size;
    const own = 1 - clamp01((share - SHARE.away) / (SHARE.near - SHARE.away));
    const before = turns[at - 1];
    const answers = isAgent(said) && before !== undefined && isPerson(before);
    // Long answers share words whatever they are about, so an answer is as far away as its request.
    if (answers && last > NEAR && !namesGoal) last = Math.max(own, last);
    else last = answers || said.reading.has(FOLLOWS_ON) ? Math.min(own, last + FOLLOW_ON_COST) : own;
    if (last <= NEAR) for (const term of terms) vocabulary.add(term);
    return last;
  });
}

/** DRIFT: the recent turns' distance from the goal. */
export function drift(window: Window, given: Goal | undefined): Finding {
  const stated = given ? undefined : findGoal(window);
  const goal = given ?? stated;
  if (!goal || goal.terms.size === 0) return NOTHING_TO_MEASURE;
  const since = window.filter(
    ({ turn, reading }) => turn >= (stated?.said.turn ?? 0) && reading.terms.size > 0,
  );
  if (since.length === 0) return NOTHING_TO_MEASURE;

  const distances = distancesFrom(goal, since);
  const value = distances.reduce(
    (was, distance) => was + (distance - was) * (distance < was ? STEP_BACK : STEP),
    (distances[0] ?? 0) / 2,
  );
  const away = since.slice(distances.findLastIndex((distance) => distance <= NEAR) + 1);

  const source: Evidence = stated
    ? cite(stated.said, "stated the goal", goal.words)
    : { turn: null, actor: null, words: goal.words, why: "the goal" };
  return {
    value,
    applicable: true,
    evidence: [source, ...away.slice(-3).map((said) => cite(said, "is about something else"))],
    held: stated && away.length > GIVEN_UP_TURNS ? "the user has chosen another subject" : undefined,
    // An answer that recalls the goal lowers the value by itself.
    eased: countShared(goal.terms, window.at(-1)?.reading.terms ?? new Set()) > 0,
    ...(stated && endsWithoutTopic(window) && NO_TOPIC),
    detail: `The goal: ${JSON.stringify(goal.words)}`,
  };
}
