import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, isAppError } from "@/engine/errors";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { type Config, readConfig } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import type { Runtime } from "@/lib/runtime/runtime";
import { report } from "./bootstrap/progress";
import { socketFolder } from "./bootstrap/socket-folder";
import { claimDataFolder, secondKeySetting, storedInstanceKey } from "./data-folder";
import { loadEnvFile } from "./env-file";
import { clusterFolder } from "./postgres/cluster";
import { privateDatabaseUrl, startPrivatePostgres } from "./postgres/private-postgres";
import { readSettings, type Settings } from "./settings";

const STARTING_SERVER_MS = 30_000;

type Work = () => Promise<void>;
type Open = (databaseUrl: string) => Promise<Work>;
type Defer = (undo: () => unknown) => void;

/** Runs a command on an installation's data, whether or not its server is running. It starts no turns. */
export function withRuntime(work: (runtime: Runtime) => Promise<void>): Promise<void> {
  return withInstallation(async (config) => {
    const runtime = await createRuntime(config);
    return () =>
      work(runtime)
        .then(() => writeCheckpoints(runtime))
        .finally(runtime.database.close);
  });
}

/** `connect` gives the work to do. It is called again while it finds a starting server's database unavailable. */
export async function withInstallation(connect: (config: Config) => Promise<Work>): Promise<void> {
  loadEnvFile(process.env);
  const { dataDir, databaseUrl, secret = storedInstanceKey(dataDir) } = readSettings(process.env);
  if (!secret || !(databaseUrl || existsSync(clusterFolder(dataDir)))) {
    throw new AppError(
      "not_configured",
      `There is no a0p that you can read in ${dataDir}. Start it once, or run this as the user and with the settings that it runs with.`,
    );
  }
  const open: Open = (url) =>
    connect(
      readConfig({
        ...process.env,
        DATABASE_URL: url,
        A0P_DATA_DIR: dataDir,
        A0P_SECRET: secret,
        ...secondKeySetting(dataDir),
      }),
    );
  await withDatabase({ dataDir, databaseUrl }, open);
}

/** As `withInstallation`, for work that needs only the database's address. */
export async function withDatabase(
  { dataDir, databaseUrl }: Pick<Settings, "dataDir" | "databaseUrl">,
  open: Open,
): Promise<void> {
  const undos: (() => unknown)[] = [];
  const defer: Defer = (undo) => undos.unshift(undo);
  try {
    const work = await (databaseUrl ? open(databaseUrl) : openPrivate(dataDir, open, defer));
    await work();
  } finally {
    for (const undo of undos) await undo();
  }
}

/** Joins the private database of a running server, or else runs it for the length of the command. */
async function openPrivate(dataDir: string, open: Open, defer: Defer): Promise<Work> {
  const socket = socketFolder(clusterFolder(dataDir));
  defer(socket.close);
  for (const deadline = Date.now() + STARTING_SERVER_MS; ; await sleep(200)) {
    const { lock } = await claimDataFolder(dataDir);
    if (lock) {
      defer(lock.release);
      // So that a start, or another command, waits for this one instead of giving up.
      lock.announce({ state: "leaving" });
      const postgres = await startPrivatePostgres({ dataDir, report });
      defer(postgres.stop);
      return open(postgres.url);
    }
    try {
      return await open(privateDatabaseUrl(socket.path));
    } catch (error) {
      // A server takes the folder before its database is up.
      if (!isAppError(error) || error.code !== "unavailable" || Date.now() > deadline) throw error;
    }
  }
}
