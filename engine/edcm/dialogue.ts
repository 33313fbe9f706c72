import { type Constraint, withConstraints } from "./constraints/constraint";
import type { Reading } from "./reading";

/** A turn in its place in a conversation. */
export interface Said {
  turn: number;
  actor: string;
  reading: Reading;
  /** The constraints that hold once it has been said. */
  rules: readonly Constraint[];
}

/** The latest turns, oldest first. Every metric is a function of one. */
export type Window = readonly Said[];

export const isPerson = ({ reading }: Said) => reading.role === "person";
export const isAgent = ({ reading }: Said) => reading.role === "agent";

export const endsWithoutTopic = (window: Window) => window.findLast(isPerson)?.reading.terms.size === 0;

/** Gives turn after turn the constraints that hold after it. One that was made for a single request ends with the next. */
export function ruleKeeper(before: readonly Constraint[]): (said: Omit<Said, "rules">) => Said {
  let lasting = before;
  let rules = before;
  return (said) => {
    const { role, constraints } = said.reading;
    if (role === "person") {
      const own = constraints.map((constraint) => ({ ...constraint, turn: said.turn, actor: said.actor }));
      lasting = withConstraints(
        lasting,
        own.filter(({ once }) => !once),
      );
      rules = withConstraints(
        lasting,
        own.filter(({ once }) => once),
      );
    }
    return { ...said, rules };
  };
}

export const withRules = (turns: readonly Omit<Said, "rules">[], before: readonly Constraint[]): Said[] =>
  turns.map(ruleKeeper(before));
