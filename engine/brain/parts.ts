import type { MetricValues } from "@/engine/edcm/metric";
import type { Decision, OperatorClass } from "@/engine/edcm/operators";
import type { AgentAnswer, AnswerPart, Timed } from "@/engine/turn/entry";
import type { Stage } from "./preset";

/** The preset as this answer follows it. A later edit, or a crash, does not change it. */
export interface BrainPart {
  type: "brain";
  presetId: string;
  name: string;
  /** Without those that cannot run. */
  stages: Stage[];
}

/** A stage before the last. Its one round lives inside it, as a sub-agent's do inside their call. */
export interface StagePart extends Stage, Timed {
  type: "stage";
  callId: string;
  slot: string;
  /** Its model's, as messages name it. */
  name: string;
  agent: AgentAnswer;
  timedOut?: boolean;
  /** A draft's, as if it were the answer. */
  metrics?: MetricValues;
}

/** How far apart the drafts are, which decides how they are merged. */
export interface Verdict {
  decision: Decision;
  /** Of the two that are furthest apart. Null if a draft has no English words to count. */
  delta: number | null;
  between: [string, string];
  contested?: OperatorClass;
  /** The user's own words are far from one of the two. */
  alignRisk?: boolean;
}

export interface VerdictPart extends Verdict {
  type: "verdict";
}

/** What a client is told of a stage, beside its steps and figures. */
export type StageView = Pick<StagePart, "role" | "slot" | "name" | "weight" | "timedOut" | "metrics">;

export const stageView = ({ role, slot, name, weight, timedOut, metrics }: StagePart): StageView => ({
  role,
  slot,
  name,
  weight,
  timedOut,
  metrics,
});

export const verdictView = ({ type: _type, ...verdict }: VerdictPart): Verdict => verdict;

export const isStagePart = (part: AnswerPart): part is StagePart => part.type === "stage";

export const brainOf = (parts: readonly AnswerPart[]) => parts.find((part) => part.type === "brain");

export const verdictOf = (parts: readonly AnswerPart[]) => parts.find((part) => part.type === "verdict");

export const lastStageOf = (parts: readonly AnswerPart[]) => brainOf(parts)?.stages.at(-1);

export const isReport = (parts: readonly AnswerPart[]) => lastStageOf(parts)?.role === "report";

/** It gave something that a later stage can use. */
export const stands = ({ agent }: StagePart) => agent.outcome === "done" || agent.outcome === "continue";
