import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "./files.js";
import { withLock } from "./lock.js";
import { report, withProgress } from "./progress.js";
import { runQuietly } from "./run-quietly.js";

/** @typedef {{ packages?: Record<string, { version?: string, optional?: boolean }> } | undefined} Lockfile */

/**
 * Compares the lockfile with npm's record of what it installed, so an install by hand counts too.
 * @param {string} root
 */
export function dependenciesAreCurrent(root) {
  const wanted = /** @type {Lockfile} */ (readJson(join(root, "package-lock.json")));
  const installed = /** @type {Lockfile} */ (readJson(join(root, "node_modules", ".package-lock.json")));
  return Object.entries(wanted?.packages ?? {}).every(([path, { version, optional }]) => {
    const present = installed?.packages?.[path];
    return path === "" || (present ? present.version === version : optional);
  });
}

/** @param {string} root */
export async function ensureDependencies(root) {
  if (dependenciesAreCurrent(root)) return;
  const onWait = () => report("Waiting for another a0p to install the dependencies");
  await withLock(
    join(root, ".cache", "install.lock"),
    async () => {
      if (!dependenciesAreCurrent(root)) await withProgress("Installing dependencies", () => install(root));
    },
    { onWait },
  );
}

/** @param {string} root */
async function install(root) {
  const update = existsSync(join(root, "node_modules", ".package-lock.json"));
  // The build needs the development dependencies, which NODE_ENV=production would leave out. No install
  // script is needed: those that exist compile or download optional parts.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit"];
  const command = ["npm", ...(update ? ["install", "--no-save"] : ["ci"]), ...flags];
  const failure = await runQuietly(command, { cwd: root });
  if (failure)
    throw new Error(`${failure}\n\n\`${command.join(" ")}\` failed. Fix the cause above, then try again.`);
}
