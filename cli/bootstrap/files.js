import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * A digest of the files' names and contents. Unlike their times, it survives a checkout or a copy.
 * @param {string} root
 * @param {string[]} files
 */
export function fingerprint(root, files) {
  const hash = createHash("sha256");
  for (const file of files.toSorted()) {
    const content = existsSync(join(root, file)) ? readFileSync(join(root, file)) : undefined;
    hash.update(`${file}\0${content?.length}\0`).update(content ?? "");
  }
  return hash.digest("hex");
}

/**
 * @param {string} path
 * @returns {unknown} undefined if the file is missing or cut off
 */
export function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/**
 * Readers see the old file or the new one, never a part.
 * @param {string} path
 * @param {string | Uint8Array} content
 * @param {import("node:fs").WriteFileOptions} [options]
 */
export function writeAtomically(path, content, options) {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, options);
  renameSync(draft, path);
}
