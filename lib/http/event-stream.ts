import type { Log } from "@/lib/runtime/log";

const PING_MS = 30_000;
const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

type Produce = (send: (data: string) => void, signal: AbortSignal) => Promise<void>;

/** Server-sent events. `signal` aborts when the client goes away. If `produce` fails, the stream just ends. */
export function eventStream(
  { headers, log }: { headers?: Record<string, string>; log: Log },
  produce: Produce,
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
      void produce((data) => write(`data: ${data}\n\n`), gone.signal)
        .catch((error) => log("A stream broke off", error))
        .finally(() => {
          clearInterval(ping);
          flush();
          if (!gone.signal.aborted) controller.close();
        });
    },
    cancel: () => gone.abort(),
  });
  return new Response(body, { headers: { ...HEADERS, ...headers } });
}
