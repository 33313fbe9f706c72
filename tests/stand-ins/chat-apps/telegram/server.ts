import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

/** What the Bot API answers with `ok: false`. One that `violates` is the caller's fault. */
export class Refused extends Error {
  constructor(
    readonly code: number,
    description: string,
    readonly more: { violates?: boolean; retryAfter?: number } = {},
  ) {
    super(description);
  }
}

export const badRequest = (why: string, violates = true) =>
  new Refused(400, `Bad Request: ${why}`, { violates });

/** Telegram takes a file's name without quotes, which stricter parsers refuse. */
function readMultipart(body: Buffer, boundary: string) {
  const fields = {};
  for (const part of body.toString("latin1").split(`--${boundary}`).slice(1, -1)) {
    const split = part.indexOf("\r\n\r\n");
    const head = Buffer.from(part.slice(0, split), "latin1").toString();
    const bytes = Buffer.from(part.slice(split + 4, -2), "latin1");
    const name = /filename="?([^";\r]*)/.exec(head)?.[1];
    fields[/name="([^"]*)"/.exec(head)[1]] = name === undefined ? bytes.toString() : { name, bytes };
  }
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value !== "string") continue;
    if (value.startsWith("attach://")) fields[key] = fields[value.slice("attach://".length)];
    else if (value.startsWith("{")) fields[key] = JSON.parse(value);
  }
  return fields;
}

interface Api {
  accepts(token: string): boolean;
  call(method: string, parameters: object, response: http.ServerResponse): unknown;
  file(path: string): Buffer | undefined;
}

/** The Bot API's envelope, on loopback. */
export async function serveBotApi(api: Api, violations: string[]) {
  const server = http.createServer(async (request, response) => {
    const [, isFile, token, rest] = /^(\/file)?\/bot([^/]*)\/(.*)$/.exec(request.url) ?? [];
    const reply = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    try {
      const body = await buffer(request);
      if (!api.accepts(token)) throw new Refused(401, "Unauthorized");
      if (isFile) return api.file(rest) ? response.end(api.file(rest)) : reply(404, { ok: false });
      const boundary = /boundary=(.+)/.exec(request.headers["content-type"] ?? "")?.[1];
      const parameters = boundary ? readMultipart(body, boundary) : JSON.parse(body.toString() || "{}");
      reply(200, { ok: true, result: await api.call(rest, parameters, response) });
    } catch (error) {
      if (!request.complete) return;
      const { code, message, more } =
        error instanceof Refused ? error : new Refused(500, `${error}`, { violates: true });
      if (more.violates) violations.push(`${rest}: ${message}`);
      const parameters = more.retryAfter && { retry_after: more.retryAfter };
      reply(code, { ok: false, error_code: code, description: message, parameters });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
