import { proseOf } from "../text/prose";
import { type Constraint, withConstraints } from "./constraint";
import { findConstraints } from "./find-constraints";

const READ = { head: 3000, tail: 1000 };

/** The constraints in a text that holds for a whole conversation, such as the user's instructions. */
export const standingConstraints = (text: string): Constraint[] =>
  findConstraints(proseOf(text, READ, false), true);

/** Constraints that are given side by side all hold: none is later than another. */
export const together = (lists: readonly (readonly Constraint[])[]) => withConstraints([], lists.flat());
