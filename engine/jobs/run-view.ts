import type { RunStatus, Starter, StepStatus } from "./run";

export interface RunSummary {
  id: string;
  job: string;
  /** What kind of run it is, in plain words. */
  label: string;
  title: string;
  status: RunStatus;
  startedBy: Starter;
  /** Why it has not begun, where that is not for want of room. */
  heldBecause: string | null;
  /** It stands still until the user approves or confirms something. */
  waitsForUser: boolean;
  error: string | null;
  /** Whole micro-dollars, of the calls whose price is known. */
  costMicros: number;
  /** Some call's price is not known. */
  unpriced: boolean;
  budgetMicros: number | null;
  canRetry: boolean;
  /** The page that shows what came of it. */
  href: string | null;
  createdAt: string;
  endedAt: string | null;
}

export interface StepView {
  name: string;
  title: string;
  status: StepStatus;
  error: string | null;
  costMicros: number | null;
  /** For a turn of the agent. */
  conversationId: string | null;
  startedAt: string;
  endedAt: string | null;
}

export interface RunView extends RunSummary {
  /** Why it may be standing still. */
  notice: string | null;
  steps: StepView[];
  result: unknown;
}
