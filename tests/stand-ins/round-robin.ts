import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

/** A load balancer with no memory of who went where. It passes over a server that refuses to connect, and no other. */
export async function startRoundRobin(urls: string[]) {
  let turn = 0;
  const server = createServer(async (incoming, outgoing) => {
    const body = await buffer(incoming);
    const forward = (triesLeft) => {
      const at = turn++ % urls.length;
      const options = { method: incoming.method, headers: incoming.headers, agent: false };
      const onward = request(urls[at] + incoming.url, options, (reply) => {
        outgoing.writeHead(reply.statusCode, { ...reply.headers, "x-served-by": at });
        reply.on("error", () => outgoing.destroy()).pipe(outgoing);
      });
      onward.on("error", ({ code }) =>
        code === "ECONNREFUSED" && triesLeft > 0 ? forward(triesLeft - 1) : outgoing.destroy(),
      );
      outgoing.once("close", () => onward.destroy());
      onward.end(body);
    };
    forward(urls.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
