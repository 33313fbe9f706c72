/** `waiting` holds no process. The last three are ends, from which Retry leads back to `queued`. */
export const RUN_STATUSES = ["queued", "running", "waiting", "done", "failed", "cancelled"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const OPEN_STATUSES = ["queued", "running", "waiting"] as const satisfies RunStatus[];
export type RunEnding = Exclude<RunStatus, (typeof OPEN_STATUSES)[number]>;

export const hasEnded = (status: RunStatus): status is RunEnding =>
  !OPEN_STATUSES.some((open) => open === status);

export const runPath = (id: string) => `/console/runs/${id}`;

export const STEP_STATUSES = ["running", "done", "failed"] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

export const STARTERS = ["user", "agent", "schedule", "webhook", "heartbeat", "system"] as const;
export type Starter = (typeof STARTERS)[number];

/** What holds a turn that a job began. Nobody is watching it, and its message may not be the user's own words. */
export interface Charter {
  runId: string;
  /** Its run's. */
  title: string;
  /** The only tools that it has. Absent: all that the user has. */
  tools?: string[];
  /** Tools that are declared from its first round, though they are not core. */
  declares?: string[];
}
