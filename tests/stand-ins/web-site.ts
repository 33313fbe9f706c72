import { execFileSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

interface SeenRequest {
  method: string;
  url: string;
  headers: http.IncomingHttpHeaders;
  body: string;
}

type Answer = (request: SeenRequest, response: http.ServerResponse) => unknown;

/** A key and a self-signed certificate for `name`, in one PEM text. */
export function selfSigned(name: string): string {
  const recipe =
    "req -x509 -newkey rsa:2048 -nodes -keyout /dev/stdout -subj /CN=$1 -addext subjectAltName=DNS:$1";
  return execFileSync("sh", ["-c", `openssl ${recipe} | cat`, "sh", name], {
    stdio: "pipe",
    encoding: "utf8",
  });
}

/** A web site on loopback that remembers every connection and request. With `pem` it speaks HTTPS. */
export async function startWebSite(answer: Answer, pem?: string) {
  const requests: SeenRequest[] = [];
  let connections = 0;
  const server = pem ? https.createServer({ key: pem, cert: pem }) : http.createServer();
  server.on("request", async (incoming, response) => {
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
    url: `${pem ? "https" : "http"}://127.0.0.1:${port}`,
    requests,
    connections: () => connections,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
