/** The six metrics, each with its name in plain words and the alert that watches it. */
export const METRICS = {
  CM: {
    name: "Breaking your rules",
    term: "Constraint mismatch",
    meaning: "The share of your checkable rules that the last answer broke.",
    needs: "a rule that can be checked, and an answer to it",
    alert: "ALERT_CM_HIGH",
  },
  DA: {
    name: "Going in circles",
    term: "Dissonance accumulation",
    meaning: "Corrections, retractions, repeated requests and unanswered questions.",
    needs: "two turns with words in them",
    alert: "ALERT_DA_RISING",
  },
  DRIFT: {
    name: "Leaving the goal",
    term: "Drift",
    meaning: "How far the latest turns are from a goal that you stated.",
    needs: "a stated goal",
    alert: "ALERT_DRIFT_AWAY",
  },
  DVG: {
    name: "Too many threads",
    term: "Divergence",
    meaning: "How evenly the talk is split over topics that are open at once.",
    needs: "two turns with a topic",
    alert: "ALERT_DVG_SPLIT",
  },
  INT: {
    name: "Heat",
    term: "Intensity",
    meaning: "Shouting, runs of ! and ?, and angry words.",
    needs: "a turn with words in it",
    alert: "ALERT_INT_SPIKE",
  },
  TBF: {
    name: "One side does the talking",
    term: "Turn-balance fairness",
    meaning: "How unevenly the words are shared. With an assistant it is often high, and harmless.",
    needs: "two speakers",
    alert: "ALERT_TBF_SKEW",
  },
} as const;

export const ALERT_LEVELS = { raise: 0.8, clear: 0.2 };

export type MetricName = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

/** "Going in circles (DA)" */
export const metricLabel = (metric: MetricName) => `${METRICS[metric].name} (${metric})`;

export function byMetric<Value>(make: (metric: MetricName) => Value): Record<MetricName, Value> {
  return Object.fromEntries(METRIC_NAMES.map((metric) => [metric, make(metric)])) as Record<
    MetricName,
    Value
  >;
}

export interface Evidence {
  /** Counted from 0. Null for a goal or a constraint that was given beside the turns. */
  turn: number | null;
  actor: string | null;
  words: string;
  /** What the words show. */
  why: string;
}

interface Metric {
  /** In [0, 1], and 0 when it is not applicable. */
  value: number;
  range: [0, 1];
  /** False when there was nothing to measure. */
  applicable: boolean;
  evidence: Evidence[];
}

export type Metrics = Record<MetricName, Metric>;

/** The applicable metrics' values alone. */
export type MetricValues = Partial<Record<MetricName, number>>;
