import type { HeartbeatTask } from "./task";

export const CHECK_STATUSES = ["OK", "CHAIN_ERROR", "ERROR"] as const;

/** One check of the whole audit chain. `ERROR`: it could not be made. */
export interface ChainCheck {
  at: string;
  status: (typeof CHECK_STATUSES)[number];
  events: number;
  problem?: string;
}

export interface TaskView extends Omit<HeartbeatTask, "lastRunAt" | "searchedAt"> {
  lastRunAt: string | null;
  /** Null while it would not run. */
  nextRunAt: string | null;
  running: boolean;
  /** What it lacks, if it cannot be turned on. */
  unavailable: string | null;
}

export interface HeartbeatView {
  /** Why no task runs, if none does. */
  restingBecause: string | null;
  tasks: TaskView[];
  /** Newest first. */
  chainChecks: ChainCheck[];
}
