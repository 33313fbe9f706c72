import "./mend-realpath";
import { EventEmitter } from "node:events";
import {
  Logger,
  makeWorkerUtils,
  runTaskList,
  type Task,
  type WorkerEvents,
  type WorkerPool,
} from "graphile-worker";
import pg from "pg";
import { LEASE_SECONDS } from "@/db/stores/run-steps";
import { setRunLeases } from "@/db/stores/runs";
import { executeRun } from "@/lib/jobs/execute-run";
import type { Runner } from "@/lib/jobs/host";
import type { Runtime } from "@/lib/runtime/runtime";
import { delivery } from "./delivery";

const TASK = "run";
const RUNS_AT_ONCE = 32;
/** Each worker polls by itself. A run that none has taken is handed over again long before this. */
const POLL_MS = 60_000;

/**
 * Runs jobs in this process, from a queue in a0p's own database. graphile-worker would leave a dead process's jobs
 * locked for four hours, but their runs' leases lapse in seconds, and each is then queued anew.
 */
export async function openGraphile(runtime: Runtime): Promise<Runner> {
  const { log, database, jobs } = runtime;
  const pgPool = new pg.Pool({
    // It listens for new jobs, which a pooler cannot carry.
    connectionString: runtime.config.databaseAccess.directUrl,
    max: 3,
    connectionTimeoutMillis: 10_000,
  });
  // The app's own pool reports a database that is down.
  pgPool.on("error", () => {});
  pgPool.on("connect", (client) => client.on("error", () => {}));
  const logger = new Logger(
    () => (level, message) => level === "error" && log(`graphile-worker: ${message}`),
  );
  const options = { pgPool, logger };

  const utils = await makeWorkerUtils(options).catch(async (error) => {
    await pgPool.end();
    throw error;
  });
  await utils.cleanup({ tasks: ["DELETE_PERMAFAILED_JOBS"] });

  const task: Task = async (payload) => {
    const handed = delivery.parse(payload);
    try {
      await executeRun(runtime, handed, (_name, perform) => perform());
    } catch (error) {
      if (jobs.isClosing()) await setRunLeases(database.db, [handed], 0);
      else log("A run broke off, and will be taken up again", error);
    }
  };
  // Its workers give up when the database goes away at the wrong moment. New ones begin with the next run.
  let workers: WorkerPool | undefined;
  const events: WorkerEvents = new EventEmitter();
  events.on("pool:gracefulShutdown", () => {
    workers = undefined;
  });
  function startWorkers(): WorkerPool {
    // Unbatched, a job's end is written without being waited for, and a failure to write it goes unhandled.
    const preset = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };
    const settings = { concurrency: RUNS_AT_ONCE, pollInterval: POLL_MS, noHandleSignals: true };
    const started = runTaskList({ ...options, ...settings, preset, events }, { [TASK]: task }, pgPool);
    started.promise.catch(() => {});
    return started;
  }
  workers = startWorkers();

  return {
    patienceSeconds: LEASE_SECONDS,
    async hand(deliveries) {
      await utils.addJobs(
        deliveries.map((payload) => ({ identifier: TASK, payload, jobKey: payload.id, maxAttempts: 1 })),
      );
      workers ??= startWorkers();
      // So that nothing depends on LISTEN.
      workers.nudge(deliveries.length);
    },
    async stop() {
      await workers?.gracefulShutdown();
      await utils.release();
      await pgPool.end();
    },
  };
}
