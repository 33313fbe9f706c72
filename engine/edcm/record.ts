import type { Constraint } from "./constraints/constraint";
import type { DirectiveName } from "./directive";
import type { Evidence, MetricName, MetricValues } from "./metric";
import type { OperatorVector } from "./operators";

/** A directive that was given to the model for one answer. */
export interface Firing {
  directive: DirectiveName;
  value: number;
  threshold: number;
  evidence: Omit<Evidence, "turn">[];
  /** Only where the answer itself shows it. */
  helped?: boolean;
}

/** What the user's next message showed of a directive. */
export interface Verdict {
  answerId: string;
  directive: DirectiveName;
  value: number;
  helped: boolean;
}

/** What every answer keeps of EDCM. An empty list is left out. */
export interface EdcmRecord {
  before: MetricValues;
  /** With the answer written. Absent if it was stopped or failed. */
  after?: MetricValues;
  operators?: Partial<Record<"user" | "assistant", OperatorVector>>;
  /** The next answer on the branch takes these two over, so they outlast the window and a summary. */
  alerts?: MetricName[];
  rules?: readonly Constraint[];
  fired?: Firing[];
  /** On the answer before this one. */
  verdicts?: Verdict[];
  /** The message was not in English. */
  foreign?: true;
}
