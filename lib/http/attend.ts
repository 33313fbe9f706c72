import { randomUUID } from "node:crypto";
import { withinRequest } from "@/lib/runtime/request-context";
import type { Runtime } from "@/lib/runtime/runtime";
import type { RequestBegun } from "@/lib/telemetry/observer";

export const REQUEST_ID = "x-request-id";
const PLAIN_ID = /^[\w.:-]{8,128}$/;

/** A proxy's id is kept, so that its log and a0p's can be read together. */
function idOf(headers: Headers): string {
  const given = headers.get(REQUEST_ID) ?? headers.get("x-vercel-id");
  return given && PLAIN_ID.test(given) ? given : randomUUID();
}

interface Visit extends RequestBegun {
  /** It may start or wait for background work, which a serverless host must then stay awake for. */
  needsWorkers: boolean;
}

/** What surrounds every route and action: its id, its place in a drain or a shift, and what the operator sees of it. */
export function attend<Reply>(
  runtime: Runtime,
  visit: Visit,
  answer: (requestId: string) => Promise<{ reply: Reply; status: number }>,
): Promise<Reply> {
  const id = idOf(visit.headers);
  const { requests, shifts, observers } = runtime;
  return withinRequest({ id }, async () => {
    const began = performance.now();
    const ends = observers.map((observer) => observer.requestBegan?.(visit));
    // What is thrown past the door is one of Next's redirects.
    let status = 303;
    requests.open += 1;
    try {
      if (shifts && visit.needsWorkers) await shifts.attend();
      const answered = await answer(id);
      status = answered.status;
      return answered.reply;
    } finally {
      requests.open -= 1;
      if (visit.needsWorkers) requests.answered += 1;
      for (const end of ends) end?.({ status, ms: performance.now() - began });
    }
  });
}
