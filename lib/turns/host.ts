import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";
import type { TurnRun } from "./turn-run";

/** Runs the turns whose lease this process holds, and picks up those that nobody holds. */
export interface TurnHost {
  /** Call it once the change that took the lease has committed. */
  run(lease: Lease, material?: TurnMaterial): void;
  /** Claims and runs whichever of the user's turns may run now. */
  dispatch(userId: string): Promise<void>;
  running(turnId: string): Pick<TurnRun, "listen" | "update" | "released"> | undefined;
  /** Calls `wake` when this process starts the turn. The returned function ends the watch. */
  whenRunning(turnId: string, wake: () => void): () => void;
  /** Runs a model call that is part of no turn, so that an emergency stop or a shutdown ends it too. */
  runApart<T>(userId: string, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** Ends the user's model calls that are part of no turn, such as naming an answer. */
  abortAfterwards(userId: string): void;
  /** The process is shutting down, and its database is about to close. */
  isClosing(): boolean;
  /** While on, no turn is taken up, and each is handed back as soon as the step that it is in has ended. */
  windDown(on: boolean): void;
  isWindingDown(): boolean;
  /** How many turns, and model calls apart from turns, are under way here. */
  load(): number;
  /** Takes up every turn that nobody is running. */
  look(): Promise<void>;
  start(): void;
  /** `forNow`: a shift has ended, and the process stays open for the next. */
  stop(options?: { forNow: boolean }): Promise<void>;
}
