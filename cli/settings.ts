import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { AppError } from "@/engine/errors";
import type { Environment } from "@/lib/runtime/config";
import { isRoot } from "./processes";

/** What the launcher itself takes from the environment. The app reads the rest. */
export interface Settings {
  host: string;
  port: number;
  dataDir: string;
  databaseUrl: string | undefined;
  secret: string | undefined;
  trustProxy: boolean;
}

export function readSettings(env: Environment): Settings {
  const read = (name: string) => env[name]?.trim() || undefined;
  const port = read("PORT") ?? "3000";
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new AppError("invalid", `PORT must be a number up to 65535, not "${port}".`);
  }
  const databaseUrl = read("DATABASE_URL");
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new AppError(
      "invalid",
      "DATABASE_URL must look like postgresql://user:password@host/database. Leave it out for a private database.",
    );
  }
  const trustProxy = read("A0P_TRUST_PROXY") ?? "0";
  if (!/^(0|1|true|false)$/i.test(trustProxy)) {
    throw new AppError("invalid", `A0P_TRUST_PROXY must be 1 or 0, not "${trustProxy}".`);
  }
  return {
    host: read("HOST")?.replace(/^\[(.*)\]$/, "$1") ?? "127.0.0.1",
    port: Number(port),
    dataDir: resolve(expandHome(read("A0P_DATA_DIR") ?? defaultDataDir())),
    databaseUrl,
    secret: read("A0P_SECRET"),
    trustProxy: /1|true/i.test(trustProxy),
  };
}

/** No shell expands the tilde in `.env` or in a service's unit file. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

function defaultDataDir(): string {
  return isRoot() ? "/var/lib/a0p" : envPaths("a0p", { suffix: "" }).data;
}
