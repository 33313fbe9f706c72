import { proseOf } from "../text/prose";
import { type Constraint, withConstraints } from "./constraint";
import { findConstraints } from "./find-constraints";

const READ = { head: 3000, tail: 1000 };

/** The constraints in a text that holds for a whole conversation, such as the user's instructions. */
export const standingConstraints = (text: string): Constraint[] =>
  findConstraints(proseOf(text, READ, false), true);

/** One that is given by itself may be as bare as "French" or "JSON". */
export function givenConstraints(text: string): Constraint[] {
  const found = standingConstraints(text);
  if (found.length > 0 || text.length > 30) return found;
  return standingConstraints(`Answer in ${text}`).map((constraint) => ({ ...constraint, words: text }));
}

/** Constraints that are given side by side all hold: none is later than another. */
export const together = (lists: readonly (readonly Constraint[])[]) => withConstraints([], lists.flat());
