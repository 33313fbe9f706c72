import type { Log } from "@/lib/runtime/log";

const PING_MS = 30_000;
/** Spares every stream the making of an error, which is what `abort` does without a reason. */
const ENDED = "ended";
const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

interface Outlet {
  send(data: string): void;
  /** Ends the stream now, so that the client reconnects. */
  cut(): void;
  /** Aborts when the stream is cut, or the client goes away. */
  signal: AbortSignal;
}

/** Server-sent events. If `produce` fails, the stream just ends. */
export function eventStream(
  { headers, log }: { headers?: Record<string, string>; log: Log },
  produce: (outlet: Outlet) => Promise<void>,
): Response {
  const gone = new AbortController();
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      let pending = "";
      const flush = () => {
        if (pending && !gone.signal.aborted) controller.enqueue(Buffer.from(pending));
        pending = "";
      };
      // What one packet from a provider causes leaves in one write.
      const write = (text: string) => {
        if (!pending) process.nextTick(flush);
        pending += text;
      };
      const ping = setInterval(write, PING_MS, ": ping\n\n");
      const end = () => {
        clearInterval(ping);
        flush();
        if (!gone.signal.aborted) controller.close();
        gone.abort(ENDED);
      };
      void produce({ send: (data) => write(`data: ${data}\n\n`), cut: end, signal: gone.signal })
        .catch((error) => log("A stream broke off", error))
        .finally(end);
    },
    cancel: () => gone.abort(),
  });
  return new Response(body, { headers: { ...HEADERS, ...headers } });
}
