import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prepareOwner } from "@/lib/auth/prepare-owner";
import { readConfig } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { publishRuntime } from "@/lib/runtime/runtime";
import { systemClock } from "@/lib/runtime/system-clock";
import { TICKERS } from "@/lib/runtime/tickers";
import { closeRuntime, startWorkers } from "@/lib/runtime/workers";
import { createShifts } from "@/lib/serverless/shifts";
import { startWebSocketProxy } from "../stand-ins/websocket-proxy";
import { createTestDatabase } from "./database";

const APP = join(import.meta.dirname, "../../app");

/** The route file for a path, found as Next would find it. */
function findRoute(pathname: string) {
  let folder = APP;
  const params = {};
  for (const segment of pathname.split("/").filter(Boolean)) {
    const names = readdirSync(folder);
    const name = names.includes(segment) ? segment : names.find((each) => each.startsWith("["));
    if (!name) throw new Error(`No route for ${pathname}`);
    if (name !== segment) params[name.slice(1, -1)] = decodeURIComponent(segment);
    folder = join(folder, name);
  }
  return { file: join(folder, "route.ts"), params };
}

/** As on a serverless host: nothing runs until a request begins a shift. */
function workInShifts(runtime) {
  runtime.shifts = createShifts(runtime, () => {});
  return () => runtime.shifts.ended().then(() => closeRuntime(runtime));
}

async function startInstance(env, ownerToken: string, time: { now?: number }, work) {
  const runtime = await createRuntime(readConfig(env), { ...systemClock, now: () => time.now ?? Date.now() });
  await prepareOwner(runtime);
  const endWorkers = work(runtime);
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= endWorkers());

  /** Sets the clock of every instance, and has this one look for what is due. Nothing else does. */
  async function tick(now = Date.now()) {
    time.now = now;
    for (const ticker of Object.values(TICKERS)) await ticker(runtime, now);
  }

  async function api(path: string, { json, token = ownerToken, ...init } = {}): Promise<Response> {
    const request = new Request(`http://127.0.0.1${path}`, {
      ...(json === undefined ? {} : { method: "POST", body: JSON.stringify(json) }),
      ...init,
      headers: {
        ...(json !== undefined && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...init.headers,
      },
    });
    const { file, params } = findRoute(new URL(request.url).pathname);
    const handlers = await import(file);
    publishRuntime(Promise.resolve(runtime));
    return handlers[request.method](request, { params: Promise.resolve(params) });
  }
  return { runtime, api, stop, tick };
}

/**
 * The real routes, workers and PostgreSQL in the test's own process, without Next: it needs no build.
 * What needs a real process, such as `kill -9`, uses `startServer`, whose `api` is the same. An `idle` one has no workers.
 */
export async function startApp(extra: Record<string, string> = {}, { inShifts = false, idle = false } = {}) {
  const database = await createTestDatabase();
  const proxy = process.env.A0P_TEST_DRIVER === "vercel" ? await startWebSocketProxy() : undefined;
  const dataDir = mkdtempSync(join(tmpdir(), "a0p-app-"));
  const ownerToken = randomBytes(24).toString("hex");
  const env = {
    DATABASE_URL: database.url,
    A0P_DATA_DIR: dataDir,
    A0P_SECRET: randomBytes(32).toString("hex"),
    A0P_OWNER_TOKEN: ownerToken,
    A0P_RATE_LIMIT: "0",
    ...proxy?.env,
    ...extra,
  };
  const time: { now?: number } = {};
  function work(runtime) {
    if (idle) return () => closeRuntime(runtime);
    return inShifts ? workInShifts(runtime) : startWorkers(runtime, {});
  }
  const instances = [await startInstance(env, ownerToken, time, work)];
  return {
    ...instances[0],
    env,
    /** `time.now` is what `runtime.clock` says, once it is set. */
    time,
    instances,
    dataDir,
    ownerToken,
    databaseUrl: database.url,
    /** A second instance on the same database and folder. */
    async another(changes = {}) {
      instances.push(await startInstance({ ...env, ...changes }, ownerToken, time, work));
      return instances.at(-1);
    },
    async stop() {
      await Promise.all(instances.map((instance) => instance.stop()));
      await Promise.all([database.drop(), proxy?.stop()]);
      rmSync(dataDir, { recursive: true, force: true });
      if (proxy && (proxy.messages === 0 || proxy.violations.length > 0))
        throw new Error(
          `${proxy.messages} messages went by WebSocket. A pooler would break: ${proxy.violations}`,
        );
    },
  };
}
