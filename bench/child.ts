import { fork } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** In a child: listens on loopback, tells the parent where, and ends when the parent does. */
export function announce(server: Server): void {
  server.listen(0, "127.0.0.1", () =>
    process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
  );
  process.on("disconnect", () => process.exit());
}

/** Runs a server in a process of its own, so that it shares no event loop with the clients. */
export async function startChild(file: string, args: string[] = []) {
  const child = fork(new URL(file, import.meta.url), args);
  const [url] = await once(child, "message");
  return { url: String(url), stop: () => child.kill() };
}
