import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { SECURITY_HEADERS } from "@/lib/http/security-headers";
import { toWebStream } from "@/lib/http/web-stream";
import type { DirectRoute, ServerHandle } from "@/lib/runtime/handle";

function toRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const body = toWebStream(incoming);
  // As under Next, the address in the URL is not the client's view of it: that is in the headers.
  const init = { method: incoming.method, headers, body, signal, duplex: "half" };
  return new Request(`http://localhost${incoming.url}`, init);
}

async function answer(
  route: DirectRoute,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const gone = new AbortController();
  outgoing.once("close", () => outgoing.writableFinished || gone.abort());
  const request = toRequest(incoming, gone.signal);
  const response = await route(request);
  // A body that was refused unread would otherwise hold up the connection's next request.
  if (!incoming.readableEnded) incoming.removeAllListeners("readable").resume();
  outgoing.writeHead(response.status, { ...SECURITY_HEADERS, ...Object.fromEntries(response.headers) });
  const reader = response.body?.getReader();
  const cancel = () => void reader?.cancel().catch(() => {});
  if (request.signal.aborted) return cancel();
  outgoing.once("close", cancel);
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read())
    outgoing.write(read.value);
  outgoing.end();
}

/** Serves the app's direct routes itself, and hands everything else to Next. */
export function withDirectRoutes(
  routes: ServerHandle["directRoutes"],
  next: RequestListener,
): RequestListener {
  return (incoming, outgoing) => {
    const route = routes.get(`${incoming.method} ${incoming.url}`);
    if (!route) return next(incoming, outgoing);
    answer(route, incoming, outgoing).catch(() => outgoing.destroy());
  };
}
