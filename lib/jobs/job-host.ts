import { LEASE_SECONDS, renewSteps } from "@/db/stores/run-steps";
import { findRun, setRunLeases, updateRun, usersWithDueRuns } from "@/db/stores/runs";
import { messageOf } from "@/engine/errors";
import { eachApart } from "@/lib/runtime/each-apart";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import { claimRuns } from "./claim-runs";
import type { Delivery, HeldStep, JobHost, Jobs, News, Runner } from "./host";

const RENEW_MS = 1000;
const SWEEP_MS = 500;
const NOT_TAKEN = "The job runner could not be reached. This run is offered to it again every few seconds.";

interface Loaders {
  jobs(): Promise<Jobs>;
  runner(runtime: Runtime): Promise<Runner>;
}

export function createJobHost(runtime: () => Runtime, load: Loaders): JobHost {
  const steps = new Map<HeldStep, Promise<unknown>>();
  const listeners = new Set<{ runId: string; listener(news: News): void }>();
  const hastening = new Set<Promise<unknown>>();
  let jobs: Promise<Jobs> | undefined;
  let opened: Promise<Runner> | undefined;
  let state: "new" | "started" | "closing" = "new";

  const definitions = () => (jobs ??= load.jobs());

  function runner(): Promise<Runner> {
    opened ??= load.runner(runtime()).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  }

  function tell(runId: string, news: News): void {
    for (const each of listeners) if (each.runId === runId) each.listener(news);
  }

  function takeBack(userId: string, deliveries: readonly Delivery[]): Promise<void> {
    return runtime().database.change(userId, async (change) => {
      for (const { id, delivery } of deliveries) {
        const run = await findRun(change, id);
        if (run?.status !== "running" || run.delivery !== delivery) continue;
        // The runner may have taken it all the same, and would not take that delivery a second time.
        const again = { status: "queued" as const, delivery: delivery + 1, heldBecause: NOT_TAKEN };
        updateRun(change, id, again, LEASE_SECONDS);
      }
    });
  }

  async function dispatch(userId: string): Promise<void> {
    if (state !== "started") return;
    const { database } = runtime();
    const [known, taker] = await Promise.all([definitions(), runner()]);
    const deliveries = await database.change(userId, (change) => claimRuns(change, known));
    if (deliveries.length === 0) return;
    try {
      await taker.hand(deliveries);
    } catch (error) {
      await takeBack(userId, deliveries);
      throw new Error(`The runner did not take them: ${messageOf(error)}`);
    }
    if (taker.patienceSeconds > LEASE_SECONDS)
      await setRunLeases(database.db, deliveries, taker.patienceSeconds);
  }

  async function sweep(): Promise<void> {
    await eachApart(await usersWithDueRuns(runtime().database.db), dispatch);
  }

  async function renew(): Promise<void> {
    const held = [...steps.keys()];
    if (held.length === 0) return;
    const { reserved } = runtime().database;
    const kept = await renewSteps(
      reserved,
      held.map(({ lease }) => lease),
    );
    for (const { lease, controller } of held) {
      const { runId, name, fence } = lease;
      if (!kept.some((each) => each.runId === runId && each.name === name && each.fence === fence))
        controller.abort();
    }
    const runs = held.map(({ lease, delivery }) => ({ id: lease.runId, delivery }));
    await setRunLeases(reserved, runs, (await runner()).patienceSeconds);
  }

  return {
    definitions,
    runner,
    tell,
    look: sweep,
    load: () => steps.size + hastening.size,
    isClosing: () => state === "closing",
    held: (runId) => [...steps.keys()].filter(({ lease }) => lease.runId === runId),

    wake(userId) {
      if (state !== "started") return;
      // A failure here is met again, and logged, by the next sweep.
      const looking: Promise<unknown> = (userId ? dispatch(userId) : sweep())
        .catch(() => {})
        .then(() => hastening.delete(looking));
      hastening.add(looking);
    },

    hold(step, work) {
      if (state === "closing") step.controller.abort();
      const done = work().finally(() => steps.delete(step));
      steps.set(step, done);
      return done;
    },

    listen(runId, listener) {
      const each = { runId, listener };
      listeners.add(each);
      return () => listeners.delete(each);
    },

    start() {
      const { log } = runtime();
      state = "started";
      const workers = [
        repeat("Renewing the leases of steps", RENEW_MS, renew, log),
        repeat("Starting the runs that are due", SWEEP_MS, sweep, log),
      ];
      return async ({ forNow } = { forNow: false }) => {
        state = "closing";
        for (const { controller } of steps.keys()) controller.abort();
        await Promise.allSettled([...workers.map((end) => end()), ...hastening, ...steps.values()]);
        if (forNow) {
          state = "new";
          return;
        }
        await opened?.then(
          (each) => each.stop(),
          () => {},
        );
      };
    },
  };
}
