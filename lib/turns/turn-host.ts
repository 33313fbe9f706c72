import { renewLeases, usersWithIdleTurns } from "@/db/stores/turns";
import { LIMITS } from "@/engine/limits";
import { runtimeFor } from "@/lib/runtime/caller";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import { claimTurns } from "./claim-turns";
import type { TurnHost } from "./host";
import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";
import { TurnRun } from "./turn-run";

const RENEW_MS = 1000;
const SWEEP_MS = 500;

export function createTurnHost(runtime: () => Runtime): TurnHost {
  const runs = new Map<string, TurnRun>();
  const sequels = new Set<{ userId: string; controller: AbortController; done: Promise<void> }>();
  const watchers = new Set<{ turnId: string; wake(): void }>();
  let workers: (() => Promise<void>)[] = [];
  let closing = false;
  let windingDown = false;
  let claiming = 0;

  const runsOf = (userId: string) => [...runs.values()].filter(({ lease }) => lease.userId === userId);

  function runApart<T>(userId: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const result = work(controller.signal);
    const forget = (): void => void sequels.delete(sequel);
    const sequel = { userId, controller, done: result.then(forget, forget) };
    sequels.add(sequel);
    return result;
  }

  function runAfterwards(userId: string, work: TurnRun["afterwards"][number]): void {
    runApart(userId, work).catch((error) => runtime().log("The work after an answer failed", error));
  }

  function run(lease: Lease, material?: TurnMaterial): void {
    // The lease will lapse, and the turn go on after the restart.
    if (closing) return;
    const { id, userId } = lease;
    const started = new TurnRun(runtimeFor(runtime(), userId), lease, material);
    runs.set(id, started);
    for (const watcher of watchers) if (watcher.turnId === id) watcher.wake();
    void started.released.then(() => {
      const wasFull = runsOf(userId).length >= LIMITS.runningTurnsPerUser;
      if (runs.get(id) === started) runs.delete(id);
      if (closing) return;
      for (const work of started.afterwards) runAfterwards(userId, work);
      // Only haste: the sweeps would find the same runs and turns.
      if (lease.charter) runtime().jobs.wake(userId);
      if (started.leftWork || wasFull) dispatch(userId).catch(() => {});
    });
  }

  async function dispatch(userId: string): Promise<void> {
    if (closing || windingDown) return;
    claiming += 1;
    try {
      const leases = await runtime().database.change(userId, (change) =>
        claimTurns(change, (id) => runs.has(id)),
      );
      for (const lease of leases) run(lease);
    } finally {
      claiming -= 1;
    }
  }

  async function renew(): Promise<void> {
    const held = [...runs.values()];
    if (held.length === 0) return;
    const rows = await renewLeases(
      runtime().database.reserved,
      held.map(({ lease }) => lease),
    );
    const standing = new Map(rows.map((flags) => [flags.id, flags]));
    for (const each of held) {
      const flags = standing.get(each.lease.id);
      if (flags?.fence === each.lease.fence) each.update(flags);
      else each.supersede();
    }
  }

  async function sweep(): Promise<void> {
    for (const userId of await usersWithIdleTurns(runtime().database.db)) await dispatch(userId);
  }

  return {
    run,
    dispatch,
    runApart,
    look: sweep,
    isClosing: () => closing,
    isWindingDown: () => windingDown,
    load: () => runs.size + sequels.size + claiming,
    windDown(on) {
      windingDown = on;
    },
    running: (turnId) => runs.get(turnId),

    whenRunning(turnId, wake) {
      const watcher = { turnId, wake };
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },

    abortAfterwards(userId) {
      for (const sequel of sequels) if (sequel.userId === userId) sequel.controller.abort();
    },

    start() {
      const { log } = runtime();
      workers = [
        repeat("Renewing leases", RENEW_MS, renew, log),
        repeat("Looking for idle turns", SWEEP_MS, sweep, log),
      ];
    },

    async stop({ forNow } = { forNow: false }) {
      closing = true;
      for (const { controller } of sequels) controller.abort();
      await Promise.all([
        ...workers.map((end) => end()),
        ...[...runs.values()].map((each) => each.handBack(forNow)),
        ...[...sequels].map(({ done }) => done),
      ]);
      closing = !forNow;
    },
  };
}
