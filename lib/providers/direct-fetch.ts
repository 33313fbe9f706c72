import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { toWebStream } from "@/lib/http/web-stream";

function toResponse(reply: IncomingMessage): Response {
  const status = reply.statusCode ?? 502;
  const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const empty = status === 204 || status === 205 || status === 304;
  if (empty) reply.resume();
  const body = empty ? null : toWebStream(reply);
  return new Response(body, { status, statusText: reply.statusMessage, headers });
}

/**
 * The part of `fetch` that model SDKs use, for addresses that the owner chose. Unlike the global one
 * it is not wrapped in Next's cache, and it follows no redirect, so a key stays with its host.
 */
export const directFetch: typeof globalThis.fetch = (input, init = {}) =>
  new Promise((resolve, reject) => {
    const url = new URL(String(input));
    const request = (url.protocol === "https:" ? secureRequest : plainRequest)(url, {
      method: init.method,
      headers: init.headers as Record<string, string> | undefined,
      signal: init.signal ?? undefined,
    });
    request.on("error", reject);
    request.on("response", (reply) => {
      try {
        resolve(toResponse(reply));
      } catch (error) {
        request.destroy();
        reject(error);
      }
    });
    request.end(init.body ?? undefined);
  });
