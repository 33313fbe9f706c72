import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { WebSocketServer } from "ws";

/** Thrown by a handler, it is the reply. */
export class Refusal extends Error {
  constructor(readonly response: Response) {
    super("refused");
  }
}

/** Thrown by a handler, it cuts the connection. */
export const CUT = new Error("cut");

/** HTTP and WebSockets on one port. `answer` gives a `Response`, or what to send as JSON. */
export async function startLoopback(answer, onSocket) {
  const server = createServer(async (request, outgoing) => {
    try {
      const { method, headers } = request;
      const call = { method, headers, url: new URL(request.url, url), body: await buffer(request) };
      const reply = await answer(call).catch((error) => {
        if (error instanceof Refusal) return error.response;
        throw error;
      });
      const response = reply instanceof Response ? reply : Response.json(reply);
      const body = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
    } catch (error) {
      outgoing.destroy();
      if (error !== CUT && request.complete) throw error;
    }
  });
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (socket, request) => {
    socket.on("error", () => {});
    onSocket(socket, new URL(request.url, url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const drop = () => {
    for (const socket of sockets.clients) socket.terminate();
  };
  return {
    url,
    socketUrl: url.replace("http", "ws"),
    connections: () => [...sockets.clients].filter((socket) => socket.readyState === socket.OPEN).length,
    drop,
    async close() {
      drop();
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
