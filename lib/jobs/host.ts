import type { StepLease } from "@/db/stores/run-steps";
import type { RunRow } from "@/db/stores/runs";
import type { Job } from "./job";

export type Jobs = ReadonlyMap<string, Job>;

/** All that a runner is told of a run. Its input and its steps' results stay in the database. */
export type Delivery = Pick<RunRow, "id" | "userId" | "job" | "delivery">;

/** What executes runs: graphile-worker or Inngest. */
export interface Runner {
  /** How long a run may show no life before it is handed over again. */
  patienceSeconds: number;
  hand(deliveries: readonly Delivery[]): Promise<void>;
  /** Only haste: a run that has ended can store nothing. */
  cancel?(run: Delivery): Promise<void>;
  /** Has a serverless host begin a new shift, for the work that this one leaves. */
  callRelief?(): Promise<void>;
  serve?(request: Request): Promise<Response>;
  stop(): Promise<void>;
}

/** A step that this process is running. */
export interface HeldStep {
  lease: StepLease;
  delivery: number;
  controller: AbortController;
  written: string;
}

/** `written`: a step has more text. `stored`: the run or one of its steps has changed in the database. */
export type News = "written" | "stored";

export interface JobHost {
  /** Loaded on first use, as is the runner. */
  definitions(): Promise<Jobs>;
  runner(): Promise<Runner>;
  /** Looks now for runs that the next second would find anyway: one user's, or everybody's. */
  wake(userId?: string): void;
  /** Keeps the step's lease while `work` runs, and aborts it if the lease is lost. */
  hold<T>(step: HeldStep, work: () => Promise<T>): Promise<T>;
  held(runId: string): HeldStep[];
  /** Hears what this process learns of a run. The returned function ends that. */
  listen(runId: string, listener: (news: News) => void): () => void;
  tell(runId: string, news: News): void;
  isClosing(): boolean;
  /** How many steps are under way here, and hand-overs to the runner. */
  load(): number;
  /** Hands the runner every run that is due. */
  look(): Promise<void>;
  /** The returned function hands back what is running, for another process to go on with. */
  start(): (options?: { forNow: boolean }) => Promise<void>;
}
