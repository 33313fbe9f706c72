import type { MetricName, MetricValues } from "./metric";
import type { EdcmRecord, Firing } from "./record";

/** How many snapshots, and how many firings, are kept for each user. */
export const HISTORY_LENGTH = 200;

interface Placed {
  conversationId: string;
  answerId: string;
  /** ISO 8601. */
  at: string;
}

/** The metrics around one answer. */
export interface Snapshot extends Placed {
  before: MetricValues;
  after: MetricValues | null;
  alerts: MetricName[];
  operators: NonNullable<EdcmRecord["operators"]>;
  foreign: boolean;
}

/** `pending` is until the user's next message shows it. `unanswered`: the answer was stopped, or failed. */
export const OUTCOMES = ["helped", "did_not_help", "pending", "unanswered"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const outcomeOf = (helped: boolean): Outcome => (helped ? "helped" : "did_not_help");

export interface PastFiring extends Placed, Omit<Firing, "helped"> {
  /** The metric with the answer written, and with the user's next message. */
  after: number | null;
  next: number | null;
  outcome: Outcome;
}
