#!/usr/bin/env node
// Runs before anything is installed, and must get as far as its version check on an old Node.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const oldest = JSON.parse(readFileSync(`${root}/package.json`, "utf8")).engines.node.replace(">=", "");

async function prepare() {
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    throw new Error(
      `a0p needs Node.js ${oldest} or newer, and this is ${process.version}. See https://nodejs.org.`,
    );
  }
  if (process.platform === "win32")
    throw new Error("a0p runs on Linux and macOS. On Windows, start it inside WSL.");
  (await import("./bootstrap/follow-npm.js")).followNpm();
  await (await import("./bootstrap/dependencies.js")).ensureDependencies(root);
  process.env.A0P_PACKAGE = root;
  process.env.A0P_ROOT = await (await import("./bootstrap/working-copy.js")).rootToRun(root);
  return (await import("./bootstrap/bundle.js")).ensureBundle(process.env.A0P_ROOT);
}

prepare().then(
  (entry) => import(pathToFileURL(entry).href),
  (error) => {
    console.error(`\n${error.message}`);
    process.exit(1);
  },
);
