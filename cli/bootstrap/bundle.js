import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, readJson, writeAtomically } from "./files.js";
import { runQuietly } from "./run-quietly.js";

/** @param {string} root */
const outputFolder = (root) => join(root, ".cache", "cli");

/** @param {string} root */
export function bundleIsCurrent(root) {
  const built = /** @type {{ sources: string[], digest: string } | undefined} */ (
    readJson(join(outputFolder(root), "sources.json"))
  );
  return Boolean(built && built.digest === fingerprint(root, built.sources));
}

/**
 * Compiles the TypeScript command line if its sources have changed, and returns its entry file.
 * @param {string} root
 */
export async function ensureBundle(root) {
  const entry = join(outputFolder(root), "main.js");
  if (bundleIsCurrent(root)) return entry;
  // In a process of its own, so that the compiler does not stay in the server's memory.
  const script = `(await import(${JSON.stringify(import.meta.url)})).writeBundle(process.cwd())`;
  const failure = await runQuietly([process.execPath, "--input-type=module", "--eval", script], {
    cwd: root,
  });
  if (failure) throw new Error(`${failure}\n\nThe a0p command could not be compiled.`);
  return entry;
}

/**
 * @param {string} root
 * @public run by `ensureBundle`
 */
export async function writeBundle(root) {
  const { buildSync } = await import("esbuild");
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: ["cli/main.ts"],
    outdir: outputFolder(root),
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    metafile: true,
    write: false,
  });
  mkdirSync(outputFolder(root), { recursive: true });
  // Another launcher may be reading: the entry goes last, after the chunks that it names.
  const isEntry = (/** @type {{ path: string }} */ file) => Number(file.path.endsWith("/main.js"));
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    writeAtomically(file.path, file.contents);
  }
  const sources = [...Object.keys(metafile.inputs), "cli/bootstrap/bundle.js"];
  const digest = fingerprint(root, sources);
  writeAtomically(join(outputFolder(root), "sources.json"), JSON.stringify({ sources, digest }));
}
