import { fork } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** In a child: listens on loopback, tells the parent where, and ends when the parent does. */
export function announce(server: Server, port = 0): void {
  // Otherwise a client may reuse a connection just as it is closed.
  server.keepAliveTimeout = 0;
  server.listen(port, "127.0.0.1", () =>
    process.send?.({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }),
  );
  server.on("error", ({ message }) => process.send?.({ problem: message }));
  process.on("disconnect", () => process.exit());
}

/** Runs a server in a process of its own, so that it shares no event loop with the clients. */
export async function startChild(file: string, args: string[] = []) {
  const child = fork(new URL(file, import.meta.url), args);
  const [{ url, problem }] = await once(child, "message");
  if (problem) {
    child.kill();
    throw new Error(problem);
  }
  return { url: String(url), pid: Number(child.pid), stop: () => child.kill() };
}
