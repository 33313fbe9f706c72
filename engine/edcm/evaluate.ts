import type { Said } from "./dialogue";
import { type DirectiveName, type Thresholds, WINDOW } from "./directive";
import { measure, reachedBy } from "./measure";
import { byMetric, type Metrics } from "./metric";
import { type Goal, toGoal } from "./metrics/drift";
import { readTranscript, type SpokenTurn } from "./transcript";

export interface Conversation {
  turns: readonly SpokenTurn[];
  goal?: string;
  /** In plain language, such as "Answer in under 50 words". */
  constraints?: readonly string[];
  /** How many of the latest turns are measured. */
  window?: number;
  thresholds?: Thresholds;
}

export interface Evaluation {
  metrics: Metrics;
  /** Those that fire. */
  directives: DirectiveName[];
  /** Those that reached their threshold and do not fire. */
  held: { directive: DirectiveName; why: string }[];
}

export interface ReadConversation {
  said: Said[];
  goal: Goal | undefined;
  window: number;
  thresholds?: Thresholds;
}

export function readConversation({
  turns,
  goal,
  constraints = [],
  window = WINDOW.default,
  thresholds,
}: Conversation): ReadConversation {
  return {
    said: readTranscript(turns, constraints),
    goal: goal?.trim() ? toGoal(goal) : undefined,
    window,
    thresholds,
  };
}

export function evaluateRead({ said, goal, window, thresholds }: ReadConversation): Evaluation {
  const latest = said.slice(-window);
  const findings = byMetric((metric) => measure(metric, latest, goal));
  const reached = reachedBy(findings, thresholds);
  return {
    metrics: byMetric((metric) => {
      const { value, applicable, evidence } = findings[metric];
      return { value, range: [0, 1], applicable, evidence };
    }),
    directives: reached.filter(({ held }) => !held).map(({ directive }) => directive),
    held: reached.flatMap(({ directive, held }) => (held ? { directive, why: held } : [])),
  };
}

/** The six metrics and the directives that they call for, as of a conversation's last turn. */
export const evaluate = (conversation: Conversation): Evaluation =>
  evaluateRead(readConversation(conversation));
