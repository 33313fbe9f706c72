import type { Redactor } from "@/engine/text/redact";
import { jsonLine } from "@/lib/runtime/log";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Observer } from "./observer";

/** A load balancer asks these every second. */
const PROBES = new Set(["/api/health", "/api/ready", "/api/prometheus"]);

const accessLog = (redact: Redactor): Observer => ({
  requestBegan:
    ({ method, route }) =>
    ({ status, ms }) => {
      if (PROBES.has(route) && status < 400) return;
      console.log(jsonLine(redact, "info", "request", { method, route, status, ms: Math.round(ms) }));
    },
});

/** Each is off, and its library unloaded, until the owner asks for it. */
export async function openObservers(runtime: Runtime, redact: Redactor): Promise<Observer[]> {
  const { logFormat, metricsToken, traces } = runtime.config;
  const observers = [
    logFormat === "json" && accessLog(redact),
    metricsToken && (await import("./metrics")).openMetrics(runtime),
    traces && (await import("./traces")).openTraces(runtime),
  ];
  return observers.flatMap((observer) => observer || []);
}
