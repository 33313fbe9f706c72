import type { Language } from "../text/language";

export type Unit = "word" | "sentence" | "character" | "paragraph" | "line" | "bullet";
export type Feature =
  | "list"
  | "table"
  | "json"
  | "markdown"
  | "heading"
  | "code"
  | "emoji"
  | "dash"
  | "exclamation"
  | "question"
  | "capitals"
  | "lowercase";

/** What can be checked in an answer. */
export type Check =
  | { kind: "length"; unit: Unit; min?: number; max?: number }
  | { kind: "feature"; feature: Feature; wanted: boolean }
  | { kind: "language"; language: Language; wanted: boolean }
  | { kind: "word"; word: string; wanted: boolean }
  | { kind: "tool"; tool: string }
  /** It lifts what was said of its topic before. */
  | { kind: "lifted" };

export interface Constraint {
  /** A later constraint takes the place of earlier ones of its topic. The topic `*` is all of them. */
  topic: string;
  check: Check;
  /** The sentence that declared it. */
  words: string;
  /** It was made for one request, as in "sum this up in 50 words". */
  once?: boolean;
  /** Who said it and where, if it came from a turn. */
  actor?: string;
  turn?: number;
}

const MOST_IN_FORCE = 64;

export function withConstraints(
  earlier: readonly Constraint[],
  later: readonly Constraint[],
): readonly Constraint[] {
  if (later.length === 0) return earlier;
  const topics = new Set(later.map(({ topic }) => topic));
  const kept = topics.has("*") ? [] : earlier.filter(({ topic }) => !topics.has(topic));
  return [...kept, ...later].slice(-MOST_IN_FORCE);
}
