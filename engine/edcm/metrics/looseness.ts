import type { Window } from "../dialogue";
import { countShared } from "../text/words";

export function looseness(window: Window): number {
  const [previous, said] = window.slice(-2);
  return previous && said && countShared(said.reading.terms, previous.reading.terms) === 0 ? 0.6 : 0.3;
}
