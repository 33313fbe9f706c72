import { rounded } from "@/engine/numbers";
import type { Speaker } from "./compare-speakers";
import type { Window } from "./dialogue";
import { OPERATORS, operatorVector } from "./operators";

/** Each actor of the window with its operator vector, in the order in which they first speak. */
export function speakersOf(window: Window): Speaker[] {
  const firsts = window.filter(({ actor }, at) => window.findIndex((said) => said.actor === actor) === at);
  return firsts.map(({ actor, reading: { role } }) => {
    const vector = operatorVector(
      window.filter((said) => said.actor === actor).map(({ reading }) => reading.words.operators),
    );
    for (const name of OPERATORS) vector[name] = rounded(vector[name]);
    return { actor, role, vector };
  });
}
