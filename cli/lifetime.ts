import { once } from "node:events";
import { messageOf } from "@/engine/errors";
import { report } from "./bootstrap/progress";

const STOP_DEADLINE_MS = 25_000;
/** One Ctrl-C arrives twice, from the terminal and from npm. */
const ECHO_MS = 1000;

export interface Lifetime {
  /** Aborted as soon as the process is to stop. */
  signal: AbortSignal;
  /** Registers what undoes a step. Steps are undone in reverse, also when a later one fails. */
  defer(undo: () => unknown): void;
  /** Registers what SIGTERM waits for before anything is undone. Ctrl-C does not wait. */
  drainWith(drain: () => Promise<void>): void;
  /** Waits for work that holds nothing to undo, unless a stop comes first. */
  unlessStopped<T>(work: Promise<T>): Promise<T>;
}

/** Runs `start`, waits for Ctrl-C or SIGTERM, and undoes what it did. */
export async function runUntilStopped(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const stopped = once(signal, "abort");
  const undos: (() => unknown)[] = [];
  let drain: (() => Promise<void>) | undefined;
  stopOnSignals(stop, () => drain?.());
  try {
    await start({
      signal,
      defer: (undo) => void undos.unshift(undo),
      drainWith(given) {
        drain = given;
      },
      unlessStopped: (work) => Promise.race([work, stopped.then(() => Promise.reject(signal.reason))]),
    });
    await stopped;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    stop.abort();
    for (const undo of undos) {
      try {
        await undo();
      } catch (error) {
        report(`While stopping: ${messageOf(error)}`);
        process.exitCode = 1;
      }
    }
  }
}

function stopOnSignals(stop: AbortController, drain: () => Promise<void> | undefined): void {
  let firstAsked: number | undefined;
  const giveUp = () => {
    report("Stopped without waiting. The next start picks up what was running.");
    process.exit(1);
  };
  const ask = async (first?: typeof drain) => {
    if (firstAsked !== undefined) return;
    firstAsked = Date.now();
    report("Stopping a0p");
    if (first) await first();
    setTimeout(giveUp, STOP_DEADLINE_MS);
    stop.abort();
  };
  process.on("SIGTERM", () => ask(drain));
  process.on("SIGINT", () => (firstAsked && Date.now() - firstAsked > ECHO_MS ? giveUp() : ask()));
  // Node undoes nohup's protection, but nohup also takes the output off the terminal.
  process.on("SIGHUP", () => process.stdout.isTTY && ask());
  // Losing the reader of the output must not take the server down.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
}
