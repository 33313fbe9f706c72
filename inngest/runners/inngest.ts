import { Inngest } from "inngest";
import { serve } from "inngest/edge";
import { executeRun } from "@/lib/jobs/execute-run";
import type { Delivery, Runner } from "@/lib/jobs/host";
import type { Config } from "@/lib/runtime/config";
import type { Runtime } from "@/lib/runtime/runtime";
import { delivery } from "./delivery";
import { shiftFunctions, WORK_LEFT } from "./shift-functions";

const CANCELLED = "a0p/run.cancelled";
/** Inngest's queue may hold a step back for minutes. After this long it is taken to have lost the run. */
const PATIENCE_SECONDS = 600;
/** Only for a server that dies or cannot be reached: a step's own failure is a result, which a0p stores. */
const RETRIES = 10;

const eventOf = (job: string) => `a0p/${job}.queued`;
const keyOf = ({ id, delivery }: Delivery) => `${id}:${delivery}`;

/** Each job is an Inngest function and each step an Inngest step. Inngest is told ids and names, and nobody's words. */
export async function openInngest(
  runtime: Runtime,
  { stepsPerUser, ...keys }: NonNullable<Config["inngest"]>,
): Promise<Runner> {
  const report = (...words: unknown[]) =>
    runtime.log(`Inngest: ${words.filter((word) => typeof word === "string").join(" ")}`);
  const ignore = () => {};
  const client = new Inngest({
    id: "a0p",
    ...keys,
    // INNGEST_DEV would turn the check of signatures off.
    isDev: false,
    // Steps are already stored here as they end.
    checkpointing: false,
    logger: { debug: ignore, info: ignore, warn: report, error: report },
  });

  const functions = [...(await runtime.jobs.definitions()).values()].map((job) =>
    client.createFunction(
      {
        id: job.name,
        name: job.label,
        triggers: [{ event: eventOf(job.name) }],
        idempotency: "event.data.key",
        concurrency: [{ scope: "env", key: "event.data.userId", limit: stepsPerUser }],
        cancelOn: [{ event: CANCELLED, if: "async.data.key == event.data.key" }],
        retries: RETRIES,
      },
      ({ event, step }) =>
        executeRun(runtime, delivery.parse(event.data), (name, perform) => step.run(name, perform)),
    ),
  );

  const shifts = runtime.config.serverless ? shiftFunctions(runtime, client) : [];
  const { INNGEST_SERVE_ORIGIN, AUTH_URL } = runtime.config.env;
  // Where it is known, the address that Inngest is given is not taken from the request that asks for a sync.
  const serveOrigin = URL.parse(INNGEST_SERVE_ORIGIN ?? AUTH_URL ?? "")?.origin;
  return {
    patienceSeconds: PATIENCE_SECONDS,
    serve: serve({ client, functions: [...functions, ...shifts], serveOrigin, servePath: "/api/inngest" }),
    async hand(deliveries) {
      await client.send(
        deliveries.map((each) => ({
          id: keyOf(each),
          name: eventOf(each.job),
          data: { ...each, key: keyOf(each) },
        })),
      );
    },
    async cancel(run) {
      await client.send({ name: CANCELLED, data: { key: keyOf(run) } });
    },
    async callRelief() {
      await client.send({ name: WORK_LEFT });
    },
    stop: async () => {},
  };
}
