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
  /** Other servers use the same data folder. */
  sharedData?: boolean;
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
  const isOn = (name: string) => {
    const value = read(name) ?? "0";
    if (!/^(0|1|true|false)$/i.test(value))
      throw new AppError("invalid", `${name} must be 1 or 0, not "${value}".`);
    return /1|true/i.test(value);
  };
  const sharedData = isOn("A0P_SHARED_DATA");
  if (sharedData && !(databaseUrl && read("A0P_SECRET")))
    throw new AppError(
      "invalid",
      "Servers that share a data folder need the same DATABASE_URL and A0P_SECRET.",
    );
  return {
    host: read("HOST")?.replace(/^\[(.*)\]$/, "$1") ?? "127.0.0.1",
    port: Number(port),
    dataDir: resolve(expandHome(read("A0P_DATA_DIR") ?? defaultDataDir())),
    databaseUrl,
    secret: read("A0P_SECRET"),
    trustProxy: isOn("A0P_TRUST_PROXY"),
    sharedData,
  };
}

/** No shell expands the tilde in `.env` or in a service's unit file. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

function defaultDataDir(): string {
  return isRoot() ? "/var/lib/a0p" : envPaths("a0p", { suffix: "" }).data;
}
