import { once } from "node:events";
import { chmod } from "node:fs/promises";
import http from "node:http";
import { type Duplex, pipeline } from "node:stream";
import { AppError, isAppError } from "@/engine/errors";
import { parseHostName, portOf } from "@/lib/network/host-name";
import type { NetworkDoor } from "@/lib/network/network-door";
import { requireApproved } from "../host-approval";

const MAX_CONNECTIONS = 128;
const MAX_REFUSALS_KEPT = 10;

export type HostProxy = Awaited<ReturnType<typeof startHostProxy>>;

/** One command's way out: an HTTP proxy on a Unix socket that connects to its approved hosts alone. */
export async function startHostProxy(socketPath: string, hosts: string[], network: NetworkDoor) {
  const sockets = new Set<Duplex>();
  /** Most programs hide a proxy's answer, so these are added to the command's output. */
  const refusals = new Set<string>();

  function track(socket: Duplex): void {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
  }

  async function connect(host: string, port: number, client: Duplex): Promise<Duplex> {
    requireApproved(hosts, host, port);
    const upstream = await network.connect(host, port);
    track(upstream);
    if (client.destroyed) upstream.destroy();
    return upstream;
  }

  function refusal(error: unknown): { status: number; text: string } {
    const { status, message } = isAppError(error)
      ? error
      : new AppError("upstream", "The connection failed.");
    if (refusals.size < MAX_REFUSALS_KEPT) refusals.add(message);
    return { status, text: `${message}\n` };
  }

  async function tunnel(request: http.IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const target = parseHostName(request.url ?? "");
    if (!target?.port) throw new AppError("bad_request", "The proxy needs a host and a port.");
    const upstream = await connect(target.host, target.port, client);
    client.write("HTTP/1.1 200 Connection established\r\n\r\n");
    upstream.write(head);
    pipeline(client, upstream, () => {});
    pipeline(upstream, client, () => {});
  }

  async function forward(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const url = URL.canParse(request.url ?? "") ? new URL(request.url ?? "") : undefined;
    if (url?.protocol !== "http:")
      throw new AppError("bad_request", "The proxy needs CONNECT or an http:// URL.");
    const upstream = await connect(url.hostname, portOf(url), request.socket);
    response.on("close", () => upstream.destroy());
    const { "proxy-authorization": _key, "proxy-connection": _hop, ...headers } = request.headers;
    const outgoing = http.request({
      createConnection: () => upstream,
      method: request.method,
      path: url.pathname + url.search,
      // The approved name, not one that picks another site at the same address.
      headers: { ...headers, host: url.host, connection: "close" },
    });
    outgoing.on("error", () => response.destroy());
    request.pipe(outgoing);
    const [answer] = (await once(outgoing, "response")) as [http.IncomingMessage];
    pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => {});
  }

  const server = http.createServer({ requestTimeout: 0 }, (request, response) =>
    forward(request, response).catch((error: unknown) => {
      const { status, text } = refusal(error);
      if (response.headersSent || response.destroyed) response.destroy();
      else response.writeHead(status, { "content-type": "text/plain" }).end(text);
    }),
  );
  server.maxConnections = MAX_CONNECTIONS;
  server.on("connection", track).on("connect", (request, client, head) =>
    tunnel(request, client, head).catch((error: unknown) => {
      const { status, text } = refusal(error);
      client.end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${text}`);
    }),
  );
  await once(server.listen(socketPath), "listening");
  // The command may run as another user. The folder around the socket keeps everybody else out.
  await chmod(socketPath, 0o666);

  return {
    socketPath,
    refusals,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
