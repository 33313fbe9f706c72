export const AUTOMATION_LIMITS = {
  specChars: 50_000,
  /** Enough for the longest spec in UTF-16, or in any script. */
  specBytes: 200_000,
  nameChars: 80,
  steps: 30,
  stepChars: 2000,
  /** A step that reaches the limit of tool rounds is given so many turns in all. */
  turnsAStep: 3,
  defaultUsd: 2,
  kept: 200,
} as const;

/** `proposed`: its steps wait for the user's word. */
export const AUTOMATION_STATUSES = [
  "planning",
  "proposed",
  "running",
  "done",
  "failed",
  "cancelled",
] as const;
export type AutomationStatus = (typeof AUTOMATION_STATUSES)[number];

export const isAtWork = (status: AutomationStatus) => status === "planning" || status === "running";

export interface PlannedStep {
  text: string;
  /** What the agent said of it, once it is done. */
  result?: string;
}

export interface AutomationSummary {
  /** Also its run's. */
  id: string;
  name: string;
  status: AutomationStatus;
  stepCount: number;
  stepsDone: number;
  createdAt: string;
}

export interface AutomationView extends AutomationSummary {
  spec: string;
  steps: PlannedStep[];
  slot: string | null;
  budgetUsd: number;
  /** Null once its run is no longer kept. */
  costMicros: number | null;
  result: string | null;
  error: string | null;
  /** Where the agent works, once it has begun. */
  conversationId: string | null;
  /** What the agent waits to be allowed. */
  approval: { id: string; summary: string } | null;
  /** It failed or was cancelled, and can go on from there. */
  canResume: boolean;
}

export const automationPath = (id: string) => `/automation/${id}`;
