import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findOnPath, isRoot } from "@/cli/processes";
import { AppError } from "@/engine/errors";
import { findPrograms, OLDEST_MAJOR, ownInstallations, type ProgramNeeds } from "./programs";

interface Installer {
  commands: string[][];
  needsRoot: boolean;
}

/** Returns the folder of PostgreSQL's server programs, installing them first if need be. */
export function ensurePrograms(needs: ProgramNeeds, report: (message: string) => void): string {
  const installed = findPrograms(needs);
  if (installed) return installed;

  const wanted = needs.major ? `PostgreSQL ${needs.major}` : `PostgreSQL ${OLDEST_MAJOR} or newer`;
  const conda = condaInstaller(needs.major);
  const system = systemInstaller(needs.major);
  for (const installer of [conda, system]) {
    if (!installer) continue;
    report(`${wanted} is not installed. Installing it with: ${asShellLine(installer)}`);
    const programs = run(installer) ? findPrograms(needs) : undefined;
    if (programs) return programs;
  }

  const reason = needs.major ? ", the version that made this data folder," : "";
  const suggestion = system ?? conda;
  const remedy = suggestion
    ? `Install it with this line, then start again:\n\n  ${asShellLine(suggestion)}\n\n` +
      "If your system offers another version, see https://www.postgresql.org/download/."
    : "Install it from https://www.postgresql.org/download/, then start again.";
  throw new AppError(
    "not_configured",
    `a0p needs ${wanted}${reason} and could not install it. ${remedy}\n` +
      "To use a server that you already have, set DATABASE_URL.",
  );
}

function condaInstaller(major: number | undefined): Installer | undefined {
  const conda = ["micromamba", "mamba", "conda"].find(findOnPath);
  if (!conda) return undefined;
  const prefix = join(ownInstallations(), String(major ?? "default"));
  const spec = major ? `postgresql=${major}` : `postgresql>=${OLDEST_MAJOR}`;
  const command = [conda, "create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", spec];
  return { commands: [command], needsRoot: false };
}

function systemInstaller(major: number | undefined): Installer | undefined {
  const asRoot = (...commands: string[][]) => ({ commands, needsRoot: true });
  const installers: Installer[] = [
    asRoot(["apt-get", "update"], ["apt-get", "install", "-y", major ? `postgresql-${major}` : "postgresql"]),
    asRoot(["dnf", "install", "-y", `postgresql${major ?? ""}-server`]),
    asRoot(["zypper", "--non-interactive", "install", `postgresql${major ?? ""}-server`]),
    asRoot(["pacman", "-S", "--needed", "--noconfirm", "postgresql"]),
    asRoot(["apk", "add", `postgresql${major ?? ""}`]),
    { commands: [["brew", "install", `postgresql@${major ?? 17}`]], needsRoot: false },
  ];
  return installers.find(({ commands }) => findOnPath(commands[0]?.[0] ?? ""));
}

const needsSudo = (installer: Installer) => installer.needsRoot && !isRoot();

function run(installer: Installer): boolean {
  // With nobody at a terminal to type a password, sudo must fail instead of waiting.
  const sudo = process.stdin.isTTY ? ["sudo"] : ["sudo", "--non-interactive"];
  return installer.commands.every((command) => {
    const [program = "", ...args] = needsSudo(installer) ? [...sudo, ...command] : command;
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    return spawnSync(program, args, { env, stdio: ["inherit", process.stderr, process.stderr] }).status === 0;
  });
}

function asShellLine(installer: Installer): string {
  const quote = (word: string) => (/^[\w@=./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return installer.commands
    .map((command) => [...(needsSudo(installer) ? ["sudo"] : []), ...command.map(quote)].join(" "))
    .join(" && ");
}
