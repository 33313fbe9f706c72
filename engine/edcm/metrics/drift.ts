import { isAgent, isPerson, type Said, type Window } from "../dialogue";
import { cite, clamp01, excerpt, type Finding, NOTHING_TO_MEASURE } from "../finding";
import type { Evidence } from "../metric";
import { ASKS_FOR_HELP, CHANGES_SUBJECT, OWN_GOAL, SHARED_GOAL } from "../text/cues";
import { countShared, readWords, type Words } from "../text/words";

/** How far one turn moves DRIFT toward its own distance: four turns away pass 0.8, and one aside does not. */
const STEP = 0.36;
/** Back on the goal is back at once. */
const STEP_BACK = 0.7;
/** The shares of a turn's terms, found in earlier talk about the goal, at which it is away and at which it is near. */
const SHARE = { away: 0.15, near: 0.4 };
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
  const lead = reading.find(SHARED_GOAL) ?? (own && (isOpening || reading.has(ASKS_FOR_HELP)) ? own : null);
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
 * DRIFT: the recent turns' distance from the goal. A goal has few words and talk about it has many, so the words of
 * every turn that is near it join its vocabulary.
 */
export function drift(window: Window, given: Goal | undefined): Finding {
  const stated = given ? undefined : findGoal(window);
  const goal = given ?? stated;
  if (!goal || goal.terms.size === 0) return NOTHING_TO_MEASURE;
  const since = window.filter(
    ({ turn, reading }) => turn >= (stated?.said.turn ?? 0) && reading.terms.size > 0,
  );
  if (since.length === 0) return NOTHING_TO_MEASURE;

  const vocabulary = new Set(goal.terms);
  let value: number | undefined;
  const away: Said[] = [];
  let answersGoal = false;
  for (const said of since) {
    const { terms } = said.reading;
    // One of the goal's words in a long text may be chance.
    const namesGoal = countShared(goal.terms, terms) >= Math.min(goal.terms.size, terms.size > 25 ? 2 : 1);
    const share = namesGoal ? 1 : countShared(terms, vocabulary) / terms.size;
    const nearness = clamp01((share - SHARE.away) / (SHARE.near - SHARE.away));
    // The first answer to a request about the goal brings its words, and need not repeat the request's.
    const distance: number = answersGoal && isAgent(said) ? Math.min(0.5, 1 - nearness) : 1 - nearness;
    if (distance <= 0.5) for (const term of terms) vocabulary.add(term);
    answersGoal = isPerson(said) && nearness === 1;
    if (distance > 0.5) away.push(said);
    else away.length = 0;
    value ??= distance / 2;
    value += (distance - value) * (distance < value ? STEP_BACK : STEP);
  }

  const source: Evidence = stated
    ? cite(stated.said, "stated the goal", goal.words)
    : { turn: null, actor: null, words: goal.words, why: "the goal" };
  const isChosen = away.some((said) => leaves(said, goal)) || (stated && away.length > GIVEN_UP_TURNS);
  return {
    value: value ?? 0,
    applicable: true,
    evidence: [source, ...away.slice(-3).map((said) => cite(said, "is about something else"))],
    held: isChosen ? "the user has chosen another subject" : undefined,
    // An answer that recalls the goal lowers the value by itself.
    eased: countShared(goal.terms, window.at(-1)?.reading.terms ?? new Set()) > 0,
    detail: `The goal: ${JSON.stringify(goal.words)}`,
  };
}
