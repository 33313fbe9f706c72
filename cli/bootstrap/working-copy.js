import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundleIsCurrent } from "./bundle.js";
import { copyDependencies } from "./copy-dependencies.js";
import { fingerprint } from "./files.js";
import { withLock } from "./lock.js";
import { report, withProgress } from "./progress.js";
import { buildIsCurrent, filesIn, isCheckout, sourceFiles } from "./sources.js";

const LOCK = "copy.lock";

/**
 * The folder to run from. An installed package is never written to: it may be root's, and Next does not build
 * under `node_modules`. So one that came without a build, as from a git URL, is copied to the user's cache.
 * @param {string} root
 */
export async function rootToRun(root) {
  if (isCheckout(root) || (bundleIsCurrent(root) && buildIsCurrent(root))) return root;
  const { default: envPaths } = await import("env-paths");
  const cache = envPaths("a0p", { suffix: "" }).cache;
  const shelf = join(cache, createHash("sha256").update(root).digest("hex").slice(0, 8));
  const files = [...sourceFiles(root), ...filesIn(root, "cli"), ...filesIn(root, "public")];
  const copy = join(shelf, fingerprint(root, files).slice(0, 8));
  if (existsSync(copy)) return copy;

  const onWait = () => report("Waiting for another a0p to prepare this version");
  const prepare = async () => {
    if (existsSync(copy)) return;
    await withProgress(`Preparing this version in ${shelf}`, async () => makeCopy(root, files, copy));
  };
  await withLock(join(shelf, LOCK), prepare, { onWait }).catch((error) => {
    throw new Error(
      `This a0p came without a build, and cannot make one in ${cache} (${error.message}).\n` +
        "Set XDG_CACHE_HOME to a folder that you can write, with 2 GB free.",
    );
  });
  return copy;
}

/**
 * The copy gets its name only when it is whole. Those of earlier versions go.
 * @param {string} root
 * @param {string[]} files
 * @param {string} copy
 */
function makeCopy(root, files, copy) {
  const shelf = dirname(copy);
  for (const name of readdirSync(shelf))
    if (name !== LOCK) rmSync(join(shelf, name), { recursive: true, force: true });
  const draft = `${copy}.partial`;
  for (const file of files) {
    mkdirSync(dirname(join(draft, file)), { recursive: true });
    copyFileSync(join(root, file), join(draft, file));
  }
  copyDependencies(root, draft);
  renameSync(draft, copy);
}
