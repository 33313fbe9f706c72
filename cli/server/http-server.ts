import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Settings } from "@/cli/settings";
import { HOUR_MS } from "@/engine/calendar";
import { AppError, type ErrorBody, messageOf } from "@/engine/errors";
import { clientAddress } from "./client-address";

/** Time to send one request: enough for a large upload from a phone. Answers have no limit. */
const REQUEST_TIMEOUT_MS = HOUR_MS;
/** Longer than a proxy keeps an idle connection, or it may reuse one that we are closing. */
const KEEP_ALIVE_MS = 125_000;

const STARTING: ErrorBody = { code: "unavailable", message: "a0p is starting. Try again in a moment." };

const UNREADABLE: ErrorBody = {
  code: "bad_request",
  message: "The address is not percent-encoded UTF-8. Write a % in it as %25.",
};

type Binding = Pick<Settings, "host" | "port" | "trustProxy">;

interface HttpServer {
  server: Server;
  address: AddressInfo;
  /** Hands requests to the app from now on, first those that have waited for it. */
  open(app: RequestListener): void;
}

/** Takes the port at once, before any slow step, and holds requests until the app is ready. */
export async function listen(binding: Binding): Promise<HttpServer> {
  let app: RequestListener | undefined;
  const waiting = new Set<Parameters<RequestListener>>();
  const options = { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(options, (request, response) => {
    prepareHeaders(request, binding.trustProxy);
    if (!isDecodable(request.url)) {
      const type = request.url?.startsWith("/v1/") ? "invalid_request_error" : undefined;
      response.writeHead(400, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { ...UNREADABLE, type } }));
      return;
    }
    if (app) return app(request, response);
    if (/^\/api\/(health|ready)(\?|$)/.test(request.url ?? "")) {
      response.writeHead(503, { "content-type": "application/json", "retry-after": "1" });
      response.end(JSON.stringify({ error: STARTING }));
      return;
    }
    const exchange: Parameters<RequestListener> = [request, response];
    waiting.add(exchange);
    response.once("close", () => waiting.delete(exchange));
  });
  await once(server.listen(binding.port, binding.host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new AppError("unavailable", explain(error, binding));
  });
  return {
    server,
    address: server.address() as AddressInfo,
    open(listener) {
      app = listener;
      for (const exchange of waiting) listener(...exchange);
      waiting.clear();
    },
  };
}

/** Next answers a path that it cannot decode with a bare 500. */
function isDecodable(url = ""): boolean {
  try {
    decodeURIComponent(url.split("?")[0] ?? "");
    return true;
  } catch {
    return false;
  }
}

function prepareHeaders({ headers, socket, url }: IncomingMessage, trustProxy: boolean): void {
  const forwardedFor = headers["x-forwarded-for"]?.toString();
  headers["x-a0p-client-address"] = clientAddress(socket.remoteAddress ?? "", forwardedFor, trustProxy);
  // Compression holds a stream back and costs every answer time, so only scripts and styles get it.
  if (!url?.startsWith("/_next/static/")) headers["accept-encoding"] = "identity";
}

function explain(error: NodeJS.ErrnoException, { host, port }: Binding): string {
  switch (error.code) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it, or choose another: PORT=${port + 1} npm start`;
    case "EACCES":
      return `You may not listen on port ${port}. Set PORT to 1024 or above.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `HOST is "${host}", which is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 for your network.`;
    default:
      return `a0p cannot listen on ${host}, port ${port}: ${messageOf(error)}`;
  }
}
