import {
  type Context,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { type AnswerPart, holdsAnswer } from "@/engine/turn/entry";
import { currentRequest, type RequestContext } from "@/lib/runtime/request-context";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Observer } from "./observer";
import { spanOf } from "./span-of";

/**
 * The provider is not registered for the process. Next and the SDKs would then add spans of their own, which hold
 * whole addresses, with the secrets of links and webhooks.
 */
export function openTraces({ config: { env }, log }: Runtime): Observer {
  const url =
    env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ??
    `${env.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/$/, "")}/v1/traces`;
  const provider = new NodeTracerProvider({
    resource: resourceFromAttributes({ "service.name": env.OTEL_SERVICE_NAME ?? "a0p" }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url, timeoutMillis: 3000 }))],
  });
  const tracer = provider.getTracer("a0p");
  const propagator = new W3CTraceContextPropagator();
  const ofRequest = new WeakMap<RequestContext, Context>();

  /** Steps that an earlier process ran are in its trace. */
  function addSteps(parts: readonly AnswerPart[], parent: Context, since: number): void {
    for (const part of parts) {
      const step = spanOf(part);
      const span =
        step && step.endedAt >= since
          ? tracer.startSpan(step.name, { startTime: step.startedAt, attributes: step.attributes }, parent)
          : undefined;
      if (holdsAnswer(part)) addSteps(part.agent.parts, span ? trace.setSpan(parent, span) : parent, since);
      if (step?.failed) span?.setStatus({ code: SpanStatusCode.ERROR });
      span?.end(step?.endedAt);
    }
  }

  return {
    flush: () => provider.forceFlush().catch((error) => log("Traces could not be sent", error)),

    requestBegan({ method, route, headers }) {
      const request = currentRequest();
      const caller = propagator.extract(
        ROOT_CONTEXT,
        { traceparent: headers.get("traceparent") },
        defaultTextMapGetter,
      );
      const attributes = {
        "http.request.method": method,
        "http.route": route,
        "a0p.request.id": request?.id,
      };
      const span = tracer.startSpan(`${method} ${route}`, { kind: SpanKind.SERVER, attributes }, caller);
      if (request) ofRequest.set(request, trace.setSpan(caller, span));
      return ({ status }) => {
        span.setAttribute("http.response.status_code", status);
        if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
        span.end();
      };
    },

    turnRan({ id, startedAt, parts, end }) {
      const request = currentRequest();
      const parent = (request && ofRequest.get(request)) ?? ROOT_CONTEXT;
      const attributes = { "a0p.turn.id": id, "a0p.turn.end": end };
      const span = tracer.startSpan("turn", { startTime: startedAt, attributes }, parent);
      addSteps(parts, trace.setSpan(parent, span), startedAt);
      if (end === "failed") span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    },
  };
}
