import { readFileSync } from "node:fs";
import type { RequestListener, Server } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { ROOT } from "@/cli/root";
import { AppError } from "@/engine/errors";
import { type ServerHandle, serverHandle } from "@/lib/runtime/handle";

const LOAD_DEADLINE_MS = 30_000;

export const NEXT_ENVIRONMENT = {
  NEXT_TELEMETRY_DISABLED: "1",
  // The launcher decides which settings apply; otherwise Next would read `.env` for the demo too.
  __NEXT_PROCESSED_ENV: "true",
};

interface NextApp {
  handle: RequestListener;
  close(): Promise<void>;
}

/** Loads Next into this process, which runs the app's `instrumentation.ts`. */
export async function startNextApp(httpServer: Server, url: string, dev: boolean): Promise<NextApp> {
  Object.assign(process.env, NEXT_ENVIRONMENT, { NODE_ENV: dev ? "development" : "production" });
  // Next calls itself to follow a server action's redirect; without this it would call the request's Host.
  process.env.__NEXT_PRIVATE_ORIGIN = url;
  if (!dev) {
    // As in Next's standalone output. Reading next.config.ts instead would load a compiler and keep it.
    const { config } = JSON.parse(readFileSync(join(ROOT, ".next", "required-server-files.json"), "utf8"));
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  }
  // On a machine with memory to spare, V8 lets garbage grow to four times the live heap before it collects.
  setFlagsFromString("--heap-growing-percent=25");
  process.chdir(ROOT);
  const { default: next } = await import("next");
  const { hostname, port } = new URL(url);
  const app = next({
    dir: ROOT,
    dev,
    httpServer,
    hostname: hostname.replace(/[[\]]/g, ""),
    port: Number(port || 80),
  });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}

/** Next starts `instrumentation.ts` without waiting for it, and only logs a failure to load it. */
export async function appStarted(): Promise<ServerHandle> {
  const deadline = Date.now() + LOAD_DEADLINE_MS;
  for (;;) {
    const starting = serverHandle();
    if (starting) return starting;
    if (Date.now() > deadline) {
      throw new AppError(
        "internal",
        `The app did not load. Remove ${join(ROOT, ".next")}, then start again.`,
      );
    }
    await sleep(5);
  }
}
