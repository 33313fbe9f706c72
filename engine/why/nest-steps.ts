import { costOf, type Step } from "./timeline";

export interface StepNode {
  step: Step;
  /** The steps of the sub-agent that it started. */
  inner: StepNode[];
  /** With theirs. */
  costMicros: number | null;
}

export function nestSteps(steps: readonly Step[], depth = 0): StepNode[] {
  const starts = steps.flatMap((step, at) => (step.depth === depth ? { step, at } : []));
  return starts.map(({ step, at }, nth) => {
    const within = steps.slice(at + 1, starts[nth + 1]?.at);
    return { step, inner: nestSteps(within, depth + 1), costMicros: costOf([step, ...within]) };
  });
}
