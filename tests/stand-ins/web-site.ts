import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

interface SeenRequest {
  method: string;
  url: string;
  headers: http.IncomingHttpHeaders;
  body: string;
}

type Answer = (request: SeenRequest, response: http.ServerResponse) => unknown;

/** A web site on loopback that remembers every connection and request. */
export async function startWebSite(answer: Answer) {
  const requests: SeenRequest[] = [];
  let connections = 0;
  const server = http.createServer(async (incoming, response) => {
    const { method = "GET", url = "/", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming).catch(() => "") };
    requests.push(request);
    answer(request, response);
  });
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    /** As `A0P_ALLOW_HOSTS` and `hosts` name it. */
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    requests,
    connections: () => connections,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
