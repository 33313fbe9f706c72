import { constants, copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "./files.js";

/** @typedef {Partial<Record<"dependencies" | "optionalDependencies" | "peerDependencies", object>>} Manifest */

/**
 * Where Node would look for a package, nearest first.
 * @param {string} from
 * @param {string} name
 * @returns {string[]}
 */
function candidates(from, name) {
  const here = join(from, "node_modules", name);
  return dirname(from) === from ? [here] : [here, ...candidates(dirname(from), name)];
}

/**
 * A hard link takes no room, but cannot cross disks, or lead to another user's file.
 * @param {string} from
 * @param {string} to
 * @param {boolean} [isTop]
 */
function copyPackage(from, to, isTop = true) {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory() && !(isTop && entry.name === "node_modules")) copyPackage(source, target, false);
    if (!entry.isFile()) continue;
    try {
      linkSync(source, target);
    } catch {
      copyFileSync(source, target, constants.COPYFILE_FICLONE);
    }
  }
}

/**
 * Gives `target` a `node_modules` of its own with all that `root` depends on, wherever that was installed.
 * Next builds only with packages that lie inside the project, and follows no link out of it.
 * @param {string} root
 * @param {string} target
 */
export function copyDependencies(root, target) {
  /** Each copy's source. A Map's loop also visits what is added meanwhile. */
  const copies = new Map([[target, root]]);
  for (const [copy, source] of copies) {
    const manifest = /** @type {Manifest | undefined} */ (readJson(join(source, "package.json")));
    const wanted = {
      ...manifest?.dependencies,
      ...manifest?.optionalDependencies,
      ...manifest?.peerDependencies,
    };
    for (const name of Object.keys(wanted)) {
      const installed = candidates(source, name).find((folder) => existsSync(join(folder, "package.json")));
      if (!installed) continue;
      const real = realpathSync(installed);
      const visible = candidates(copy, name).find((folder) => copies.has(folder));
      if (visible && copies.get(visible) === real) continue;
      const place = join(visible ? copy : target, "node_modules", name);
      copies.set(place, real);
      copyPackage(real, place);
    }
  }
}
