import { Mutex, Semaphore } from "async-mutex";
import { LIMITS } from "@/engine/limits";
import type { Turn } from "@/engine/turn/turn";
import type { RunEnd } from "@/engine/turn/turn-event";

/** What the agent and its sub-agents share in one run of a turn. None of it has to survive a crash. */
export class Team<Context> {
  /** Held from a write's checks until its result is on disk. */
  readonly writing = new Mutex();
  /** Nobody starts another round: somebody needs the user, or has met a fault. */
  pausing = false;
  /**
   * Puts the first request for an approval to the user. That waits until everybody has paused, since
   * an answer starts the turn afresh and would cut short whatever was still running.
   */
  question: (() => void) | undefined;

  private readonly seats = new Semaphore(LIMITS.agentsAtOnce);
  private readonly seated = new Map<Turn<Context>, () => void>();

  /** `work` is the loop, which a sub-agent runs just as its parent does. */
  constructor(readonly work: (turn: Turn<Context>, team: Team<Context>) => Promise<RunEnd>) {}

  pauseToAsk(question: () => void): void {
    this.question ??= question;
    this.pausing = true;
  }

  /** Waits until this sub-agent is one of the few that may run. */
  async takeSeat(agent: Turn<Context>): Promise<void> {
    if (this.seated.has(agent)) return;
    const [, leave] = await this.seats.acquire();
    this.seated.set(agent, leave);
  }

  leaveSeat(agent: Turn<Context>): void {
    this.seated.get(agent)?.();
    this.seated.delete(agent);
  }

  /** Like `Promise.all`, but a fault is thrown only once the others have come to rest. */
  async together<T>(jobs: Promise<T>[]): Promise<T[]> {
    const pause = () => {
      this.pausing = true;
    };
    await Promise.all(jobs.map((job) => job.catch(pause)));
    return Promise.all(jobs);
  }
}
