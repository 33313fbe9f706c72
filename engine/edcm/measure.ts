import { clamp01, rounded } from "@/engine/numbers";
import type { Window } from "./dialogue";
import {
  DEFAULT_THRESHOLD,
  DIRECTIVE_NAMES,
  DIRECTIVES,
  type DirectiveName,
  type Thresholds,
} from "./directive";
import type { Finding } from "./finding";
import type { MetricName } from "./metric";
import { balance } from "./metrics/balance";
import { dissonance } from "./metrics/dissonance";
import { divergence } from "./metrics/divergence";
import { drift, type Goal } from "./metrics/drift";
import { intensity } from "./metrics/intensity";
import { mismatch } from "./metrics/mismatch";

const MEASURES: Record<MetricName, (window: Window, goal: Goal | undefined) => Finding> = {
  CM: mismatch,
  DA: dissonance,
  DRIFT: drift,
  DVG: divergence,
  INT: intensity,
  TBF: balance,
};
const MOST_EVIDENCE = 6;

export type Findings = Record<MetricName, Finding>;

/** The value is rounded here, so that what is shown is what was compared with a threshold. */
export function measure(metric: MetricName, window: Window, goal?: Goal): Finding {
  const finding = MEASURES[metric](window, goal);
  return {
    ...finding,
    value: rounded(clamp01(finding.value)),
    evidence: finding.evidence.slice(-MOST_EVIDENCE),
  };
}

export interface Reached extends Finding {
  directive: DirectiveName;
  threshold: number;
}

/** The directives that are on and whose metric has reached its threshold. Those that are not `held` fire. */
export function reachedBy(findings: Findings, thresholds: Thresholds = {}): Reached[] {
  return DIRECTIVE_NAMES.flatMap((directive) => {
    const { [directive]: threshold = DEFAULT_THRESHOLD } = thresholds;
    const finding = findings[DIRECTIVES[directive].metric];
    return threshold !== null && finding.applicable && finding.value >= threshold
      ? { ...finding, directive, threshold }
      : [];
  });
}
