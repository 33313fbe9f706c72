import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fingerprint, readJson } from "./files.js";

const SOURCE_FOLDERS = ["app", "components", "db", "engine", "inngest", "lib"];
const SOURCE_FILE =
  /^((next|postcss)\.config\.(ts|mjs)|(instrumentation|proxy)[\w.-]*\.ts|(package|tsconfig)\.json)$/;
const LOCKFILE = "package-lock.json";

/**
 * A package that npm has installed is not a checkout: npm packs no lockfile.
 * @param {string} root
 */
export const isCheckout = (root) => existsSync(join(root, LOCKFILE));

/** @param {string} root */
export const stampFile = (root) => join(root, ".next", "a0p-sources.json");

/**
 * @param {string} root
 * @param {string} folder
 * @returns {string[]}
 */
export function filesIn(root, folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesIn(root, join(folder, entry.name));
    // Editors and file managers leave hidden files about.
    return entry.name.startsWith(".") || /\.test\.tsx?$/.test(entry.name) ? [] : [join(folder, entry.name)];
  });
}

/**
 * What the app is built from.
 * @param {string} root
 */
export function sourceFiles(root) {
  return [
    ...readdirSync(root).filter((name) => SOURCE_FILE.test(name)),
    ...SOURCE_FOLDERS.flatMap((folder) => filesIn(root, folder)),
  ];
}

/** @param {string} root */
function nextVersion(root) {
  try {
    return createRequire(join(root, "package.json"))("next/package.json").version;
  } catch {
    return undefined;
  }
}

/**
 * What a build was made from. The last line holds what only a checkout has.
 * @param {string} root
 */
export function sourceStamp(root) {
  const portable = `${fingerprint(root, sourceFiles(root))} next@${nextVersion(root)}\n`;
  return `${portable}${fingerprint(root, [LOCKFILE])} ${root}`;
}

/**
 * A package's build was made elsewhere, and serves as long as its sources and Next are the same.
 * @param {string} root
 */
export function buildIsCurrent(root) {
  const built = readJson(stampFile(root));
  if (typeof built !== "string") return false;
  const wanted = sourceStamp(root);
  return isCheckout(root) ? built === wanted : built.split("\n")[0] === wanted.split("\n")[0];
}
