import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { tether } from "@/cli/bootstrap/tether";
import { AppError } from "@/engine/errors";
import { type Account, serverAccount } from "./account";
import { ensurePrograms } from "./install";
import { findPrograms } from "./programs";

export const DATABASE_USER = "a0p";

/** A PostgreSQL data directory, and what it takes to run it. */
export interface Cluster {
  folder: string;
  programs: string;
  account: Account | undefined;
  logFile: string;
}

export interface ClusterOptions {
  dataDir: string;
  /** Skips syncing to disk. Only for a database that is thrown away. */
  disposable?: boolean;
  report?(message: string): void;
}

export const clusterFolder = (dataDir: string) => join(dataDir, "postgres");

export async function openCluster({ dataDir, disposable, report = () => {} }: ClusterOptions) {
  const folder = clusterFolder(dataDir);
  const major = majorVersionOf(folder);
  let account = serverAccount(folder);
  let programs = findPrograms({ major, account });
  if (!programs) {
    programs = ensurePrograms({ major, account }, report);
    // Installing may have added the postgres account.
    account = serverAccount(folder);
  }
  const cluster: Cluster = {
    folder,
    programs,
    account,
    logFile: join(dataDir, "postgres.log"),
  };
  if (!major) {
    report("Creating the database");
    await initialise(cluster, disposable);
  } else if (account && fs.statSync(folder).uid !== account.uid) {
    // A copy that root restored belongs to root.
    execFileSync("chown", ["-R", `${account.uid}:${account.gid}`, folder]);
  }
  fs.chmodSync(folder, 0o700);
  return cluster;
}

/** Starts one of PostgreSQL's programs on the cluster, with none of our environment and its output logged. */
export function spawnOnCluster(cluster: Cluster, program: string, args: string[]): ChildProcess {
  const log = fs.openSync(cluster.logFile, "a", 0o600);
  const folder = fs.openSync(cluster.folder, "r");
  // A borrowed account may be barred from the folders above (root's home, `mktemp -d`). Handing it the
  // open folder lets it in without loosening any of their permissions.
  const byDescriptor = cluster.account && fs.existsSync("/proc/self/fd");
  try {
    return spawn(
      join(cluster.programs, program),
      ["-D", byDescriptor ? "/proc/self/fd/3" : cluster.folder, ...args],
      {
        ...cluster.account,
        cwd: "/",
        env: { NODE_ENV: "production", PATH: "/usr/bin:/bin", LC_ALL: "C", TZ: "UTC" },
        stdio: ["ignore", log, log, folder],
        // In a group of its own, Ctrl-C cannot stop it before the app has saved its work.
        detached: true,
      },
    );
  } finally {
    fs.closeSync(log);
    fs.closeSync(folder);
  }
}

export function clusterFailure(cluster: Cluster, summary: string): AppError {
  const lastLines = fs.readFileSync(cluster.logFile, "utf8").trim().split("\n").slice(-8).join("\n");
  return new AppError("unavailable", `${summary} The end of ${cluster.logFile} says:\n${lastLines}`);
}

export function majorVersionOf(folder: string): number | undefined {
  if (!fs.existsSync(folder) || fs.readdirSync(folder).length === 0) return undefined;
  const file = join(folder, "PG_VERSION");
  const major = fs.existsSync(file) ? Number.parseInt(fs.readFileSync(file, "utf8"), 10) : 0;
  if (major > 0) return major;
  throw new AppError(
    "conflict",
    `${folder} holds files but is not a PostgreSQL database. Restore it from a backup, or move it away.`,
  );
}

/** Works in a draft folder, so that an interrupted first start leaves no half-made database. */
async function initialise(cluster: Cluster, disposable: boolean | undefined): Promise<void> {
  const draft = { ...cluster, folder: `${cluster.folder}.new` };
  fs.rmSync(draft.folder, { recursive: true, force: true, maxRetries: 10 });
  fs.mkdirSync(draft.folder, { recursive: true, mode: 0o700 });
  if (draft.account) fs.chownSync(draft.folder, draft.account.uid, draft.account.gid);

  const initdb = spawnOnCluster(draft, "initdb", [
    `--username=${DATABASE_USER}`,
    "--auth-local=trust",
    "--auth-host=reject",
    "--encoding=UTF8",
    // Byte order keeps indexes valid across system upgrades; the character type makes case folding Unicode's.
    "--locale=C",
    `--lc-ctype=${process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"}`,
    "--data-checksums",
    ...(disposable ? ["--no-sync"] : []),
  ]);
  const exitCode = await tether(initdb, "KILL");
  if (exitCode !== 0) throw clusterFailure(cluster, "The database could not be created.");
  fs.renameSync(draft.folder, cluster.folder);
}
