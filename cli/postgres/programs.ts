import { spawnSync } from "node:child_process";
import { readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { isProgram, isRoot, pathFolders } from "@/cli/processes";
import type { Account } from "./account";

export const OLDEST_MAJOR = 15;

export interface ProgramNeeds {
  /** The major version that made the database, if there is one already. */
  major: number | undefined;
  account: Account | undefined;
}

/** Where a0p keeps the copies that it installs from conda-forge. Root's home is closed to the server. */
export function ownInstallations(): string {
  return isRoot() ? "/opt/a0p-postgresql" : envPaths("a0p-postgresql", { suffix: "" }).data;
}

/** The first folder whose `postgres` and `initdb` fit, and that the server's account can run. */
export function findPrograms(needs: ProgramNeeds, folders = usualFolders()): string | undefined {
  for (const folder of folders) {
    if (!isProgram(join(folder, "postgres"))) continue;
    const programs = dirname(realpathSync(join(folder, "postgres")));
    if (!isProgram(join(programs, "initdb"))) continue;
    const major = majorVersionOf(programs, needs.account);
    if (needs.major ? major === needs.major : major >= OLDEST_MAJOR) return programs;
  }
  return undefined;
}

function majorVersionOf(programs: string, account: Account | undefined): number {
  const { stdout } = spawnSync(join(programs, "postgres"), ["--version"], {
    ...account,
    cwd: "/",
    encoding: "utf8",
  });
  return Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? "")?.[1] ?? 0);
}

function usualFolders(): string[] {
  const condaPrefixes = ["miniforge3", "miniconda3", "anaconda3", "micromamba"].map((name) =>
    join(homedir(), name),
  );
  const prefixes = [
    ...newestFirst("/usr/lib/postgresql"),
    ...newestFirst("/usr", "pgsql-"),
    ...newestFirst("/opt/homebrew/opt", "postgresql"),
    ...newestFirst("/usr/local/opt", "postgresql"),
    ...newestFirst("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
    ...newestFirst("/Applications/Postgres.app/Contents/Versions"),
    "/usr/local/pgsql",
    ...newestFirst(ownInstallations()),
    ...(process.env.CONDA_PREFIX ? [process.env.CONDA_PREFIX] : []),
    ...condaPrefixes,
    "/opt/conda",
  ];
  return [
    ...pathFolders(),
    ...prefixes.map((prefix) => join(prefix, "bin")),
    ...newestFirst("/usr/libexec", "postgresql"),
  ];
}

function newestFirst(parent: string, namePrefix = ""): string[] {
  try {
    return readdirSync(parent)
      .filter((name) => name.startsWith(namePrefix))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(parent, name));
  } catch {
    return [];
  }
}
