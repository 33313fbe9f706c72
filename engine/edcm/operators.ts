/** In order of priority: a word that could be in two classes, or a tie between two, goes to the earlier. */
export const OPERATOR_CLASSES = {
  P: "Polarity and contrast",
  K: "Connectors and conditions",
  Q: "Questions",
  T: "Tense and modality",
  S: "Structure and reference",
};

export type OperatorClass = keyof typeof OPERATOR_CLASSES;
export const OPERATORS = Object.keys(OPERATOR_CLASSES) as OperatorClass[];
export type OperatorVector = Record<OperatorClass, number>;

export const OPERATOR_LIMITS = { merge: 0.18, softfork: 0.3, alignRisk: 0.25 };
const EPSILON = 1e-9;

export type Decision = "merge" | "softfork" | "fork";

export const noOperators = (): OperatorVector => ({ P: 0, K: 0, Q: 0, T: 0, S: 0 });

/** The sum of the counts, L1-normalised. With nothing to count it is all zeros. */
export function operatorVector(counts: readonly OperatorVector[]): OperatorVector {
  const vector = noOperators();
  for (const each of counts) for (const name of OPERATORS) vector[name] += each[name];
  const total = OPERATORS.reduce((sum, name) => sum + vector[name], 0);
  for (const name of OPERATORS) vector[name] /= total + EPSILON;
  return vector;
}

export function distance(a: OperatorVector, b: OperatorVector): number {
  return Math.hypot(...OPERATORS.map((name) => a[name] - b[name]));
}

export function decide(delta: number): Decision {
  if (delta <= OPERATOR_LIMITS.merge) return "merge";
  return delta <= OPERATOR_LIMITS.softfork ? "softfork" : "fork";
}

export interface Comparison {
  delta: number;
  decision: Decision;
  /** The class in which the two differ most. */
  contested: OperatorClass;
  /** The user is far from either of them. */
  alignRisk: boolean;
}

/** Compares two speakers, such as two models. Without `user`, the first of them is the user. */
export function compareOperators(a: OperatorVector, b: OperatorVector, user = a): Comparison {
  const delta = distance(a, b);
  const gap = (name: OperatorClass) => Math.abs(a[name] - b[name]);
  return {
    delta,
    decision: decide(delta),
    contested: OPERATORS.reduce((widest, name) => (gap(name) > gap(widest) + 1e-6 ? name : widest)),
    alignRisk: Math.max(distance(user, a), distance(user, b)) > OPERATOR_LIMITS.alignRisk,
  };
}
