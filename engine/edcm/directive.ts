import type { MetricName } from "./metric";

interface Directive {
  metric: MetricName;
  /** The setting that turns it on. Its threshold's name adds "Threshold". */
  setting: string;
  name: string;
  /** What it does, as the user reads it. */
  effect: string;
  /** What the model is told. */
  instruction: string;
}

export const DIRECTIVES = {
  CONSTRAINT_REFOCUS: {
    metric: "CM",
    setting: "constraintRefocus",
    name: "Keep to your rules",
    effect: "The model is reminded of the rules that its last answer broke.",
    instruction: "Your last answer broke constraints that the user declared. Keep to them in this one.",
  },
  DISSONANCE_HALT: {
    metric: "DA",
    setting: "dissonanceHalt",
    name: "Stop and sort it out",
    effect: "The model is told to settle what went wrong before it goes on.",
    instruction:
      "The conversation is going in circles. Before you go on, work out what was asked and what went wrong, and settle any contradiction. Do not repeat an answer that failed. If you are unsure, ask one precise question.",
  },
  DRIFT_ANCHOR: {
    metric: "DRIFT",
    setting: "driftAnchor",
    name: "Recall the goal",
    effect: "The model answers, and then offers to return to your goal.",
    instruction:
      "The conversation has left the user's goal. Answer what is asked. Then, unless you have just done so, say in a sentence where the goal stands and offer to return to it.",
  },
  DIVERGENCE_COMMIT: {
    metric: "DVG",
    setting: "divergenceCommit",
    name: "One thread at a time",
    effect: "The model answers, and then proposes which thread to finish first.",
    instruction:
      "Several threads are open at once. Answer what is asked, open no new thread, and propose which one to finish first.",
  },
  INTENSITY_CALM: {
    metric: "INT",
    setting: "intensityCalm",
    name: "Stay calm",
    effect: "The model is told to use measured words and go straight to what helps.",
    instruction:
      "The conversation is heated. Use measured, neutral language and go straight to what would help. Do not remark on the user's tone.",
  },
  BALANCE_CONCISE: {
    metric: "TBF",
    setting: "balanceConcise",
    name: "Be brief",
    effect: "The model is told to give the point and stop.",
    instruction: "Your answers are longer than the user wants. Be concise: give the point, and stop.",
  },
} as const satisfies Record<string, Directive>;

export type DirectiveName = keyof typeof DIRECTIVES;
export const DIRECTIVE_NAMES = Object.keys(DIRECTIVES) as DirectiveName[];

export const DEFAULT_THRESHOLD = 0.8;
export const WINDOW = { min: 2, max: 64, default: 32 };

/** The value at which each directive fires. Null turns one off, and one that is left out has the default. */
export type Thresholds = Partial<Record<DirectiveName, number | null>>;
