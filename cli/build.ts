import { existsSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AppError } from "@/engine/errors";
import { fingerprint, readJson, writeAtomically } from "./bootstrap/files";
import { withLock } from "./bootstrap/lock";
import { report, withProgress } from "./bootstrap/progress";
import { runQuietly } from "./bootstrap/run-quietly";
import { ROOT } from "./root";
import { NEXT_ENVIRONMENT } from "./server/next-app";
import { systemEnvironment } from "./system-environment";

const SOURCE_FOLDERS = ["app", "components", "db", "engine", "inngest", "lib"];
const SOURCE_FILE =
  /^(next\.config|postcss\.config|instrumentation|proxy|package|tsconfig)[\w.-]*\.(ts|mjs|json)$/;
const isTest = (name: string) => /\.test\.tsx?$/.test(name);

const STAMP = join(ROOT, ".next", "a0p-sources.json");

/** Builds the app unless the present build was made from the same sources, in the same place. */
export async function ensureBuild(signal?: AbortSignal): Promise<void> {
  const isCurrent = () => readJson(STAMP) === sourceStamp(ROOT);
  if (isCurrent()) return;
  const onWait = () => report("Waiting for another a0p to finish building");
  await withLock(
    join(ROOT, ".cache", "build.lock"),
    async () => {
      if (!isCurrent()) await withProgress("Building a0p", () => build(signal));
    },
    { onWait, signal },
  );
}

export function sourceStamp(root: string): string {
  const files = [
    ...readdirSync(root).filter((name) => SOURCE_FILE.test(name)),
    ...SOURCE_FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
      filesIn(root, folder),
    ),
  ].filter((file) => !isTest(file));
  return `${fingerprint(root, files)} ${root}`;
}

function filesIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesIn(root, join(folder, entry.name));
    // Editors and file managers leave hidden files about.
    return entry.name.startsWith(".") ? [] : [join(folder, entry.name)];
  });
}

async function build(signal: AbortSignal | undefined): Promise<void> {
  // Taken first, so that a file edited during the build makes it stale.
  const stamp = sourceStamp(ROOT);
  rmSync(STAMP, { force: true });
  const next = createRequire(join(ROOT, "package.json")).resolve("next/dist/bin/next");
  // No setting or secret reaches the build, so one build serves every data folder and the demo.
  const env = { ...systemEnvironment(process.env), ...NEXT_ENVIRONMENT, NODE_ENV: "production" } as const;
  const failure = await runQuietly([process.execPath, next, "build"], { cwd: ROOT, env, signal });
  if (failure) throw new AppError("internal", `${failure}\n\nThe build failed. Your data is untouched.`);
  writeAtomically(STAMP, JSON.stringify(stamp));
}
