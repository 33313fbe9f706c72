import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { privateDatabaseUrl } from "@/cli/postgres/private-postgres";
import { createTestDatabase, hasTestPostgres } from "./database";
import { A0P, type Launch, launch } from "./launcher";

type Env = Record<string, string | undefined>;

export interface ServerOptions {
  env?: Env;
  /** The default is a temporary folder, which `stop` removes. */
  dataDir?: string;
  port?: number;
  /** `false` leaves out A0P_OWNER_TOKEN, so that the server prints a set-up link. */
  owner?: boolean;
  /** Uses the launcher's own PostgreSQL even where the run has a shared one. */
  privatePostgres?: boolean;
}

interface ApiOptions extends RequestInit {
  /** Sent as the body. It makes the default method POST. */
  json?: unknown;
  /** The default is the owner's token; `null` sends none. */
  token?: string | null;
}

/** `fetch`, as the owner. */
export const apiAt =
  (url: string, ownerToken: string | undefined, send = fetch) =>
  (path: string, { json, token = ownerToken, ...init }: ApiOptions = {}) => {
    const headers = new Headers(init.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (json === undefined) return send(url + path, { ...init, headers });
    headers.set("content-type", "application/json");
    return send(url + path, { method: "POST", body: JSON.stringify(json), ...init, headers });
  };

/** @public */
export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Runs the built app through the real launcher, on a free loopback port. */
export async function startServer(options: ServerOptions = {}) {
  const dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), "a0p-test-"));
  const shared = hasTestPostgres() && !options.privatePostgres && !options.env?.DATABASE_URL;
  const database = shared ? await createTestDatabase() : undefined;
  let env: Env = {
    PORT: String(options.port ?? 0),
    A0P_DATA_DIR: dataDir,
    A0P_DRAIN_SECONDS: "0",
    DATABASE_URL: database?.url,
    A0P_OWNER_TOKEN: options.owner === false ? undefined : `a0p_${randomBytes(24).toString("hex")}`,
    ...options.env,
  };
  const ownerToken = env.A0P_OWNER_TOKEN;
  let earlierOutput = "";
  let launcher: Launch = launch([...A0P, "start"], env);

  /** Stops the server cleanly, and removes the folder and database that were made for it. */
  async function stop() {
    await launcher.signal("SIGTERM");
    await database?.drop();
    if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true, maxRetries: 10 });
  }

  const url = await launcher.ready().catch(async (error) => {
    await stop();
    throw error;
  });

  return {
    url,
    dataDir,
    ownerToken,
    databaseUrl: env.DATABASE_URL ?? privateDatabaseUrl(join(dataDir, "postgres")),
    get setupUrl() {
      return /one-time link:\s+(\S+)/.exec(launcher.output())?.[1];
    },
    get pid() {
      return launcher.pid;
    },
    /** Everything that it has printed, across restarts. */
    output: () => earlierOutput + launcher.output(),
    api: apiAt(url, ownerToken),
    async kill9() {
      await launcher.signal("SIGKILL");
    },
    /** Stops cleanly, and keeps the data for `restart`. */
    async shutDown() {
      await launcher.signal("SIGTERM");
    },
    /** Starts again on the same port and data, after a clean stop if it still runs. */
    async restart(changes: Env = {}) {
      await launcher.signal("SIGTERM");
      earlierOutput += launcher.output();
      env = { ...env, PORT: new URL(url).port, ...changes };
      launcher = launch([...A0P, "start"], env);
      await launcher.ready();
    },
    stop,
  };
}
