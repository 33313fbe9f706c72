import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Observer } from "./observer";

const REQUEST_SECONDS = [0.005, 0.02, 0.1, 0.5, 2, 10];
const TURN_SECONDS = [0.5, 2, 5, 15, 60, 300];

/** This process's own figures. No label holds anything that a user chose, so their number stays small. */
export function openMetrics(runtime: Runtime): Observer {
  const register = new Registry();
  const registers = [register];
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `a0p_${name}`,
    help,
    labelNames,
    registers,
  });
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      ...named(name, help),
      collect() {
        this.set(read());
      },
    });
  collectDefaultMetrics({ register });

  const requests = new Histogram({
    ...named("request_seconds", "Time until a route or action began its reply", "method", "route", "status"),
    buckets: REQUEST_SECONDS,
  });
  const turns = new Histogram({
    ...named("turn_seconds", "Time for which a turn ran here, by how that ended", "end"),
    buckets: TURN_SECONDS,
  });
  const events = new Counter(
    named("audit_events_total", "Audit events committed, such as tool.started", "action"),
  );
  const calls = new Counter(
    named("model_calls_total", "Model calls settled", "provider", "cause", "outcome"),
  );
  const tokens = new Counter(named("model_tokens_total", "Tokens settled", "provider", "direction"));
  const cost = new Counter(named("model_cost_usd_total", "What model calls of known price cost", "provider"));
  gauge("turns_running", "Turns and model calls under way here", runtime.turns.load);
  gauge("job_steps_running", "Steps of jobs under way here", runtime.jobs.load);
  gauge("database_connections", "Open connections in the pool", () => runtime.database.load().connections);
  gauge("database_waiting", "Queries that wait for a connection", () => runtime.database.load().waiting);
  gauge("draining", "1 after SIGTERM", () => Number(runtime.requests.draining));

  return {
    scrape: () => register.metrics(),
    requestBegan:
      ({ method, route }) =>
      ({ status, ms }) =>
        requests.observe({ method, route, status }, ms / 1000),
    turnRan: ({ end, startedAt }) => turns.observe({ end }, (Date.now() - startedAt) / 1000),
    audited(drafts) {
      for (const { action, facts = {} } of drafts) {
        events.inc({ action });
        if (action !== "model.called") continue;
        const provider = String(facts.provider);
        calls.inc({ provider, cause: String(facts.cause), outcome: String(facts.outcome) });
        for (const direction of ["input", "output"])
          tokens.inc({ provider, direction }, amount(facts[direction]));
        cost.inc({ provider }, amount(facts.costMicros) / MICROS_PER_USD);
      }
    },
  };
}

/** A counter throws at anything else, and the commit that it hears of must not seem to have failed. */
const amount = (fact: unknown) => (typeof fact === "number" && Number.isFinite(fact) && fact > 0 ? fact : 0);
