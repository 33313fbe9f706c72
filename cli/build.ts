import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AppError } from "@/engine/errors";
import { writeAtomically } from "./bootstrap/files";
import { withLock } from "./bootstrap/lock";
import { report, withProgress } from "./bootstrap/progress";
import { runQuietly } from "./bootstrap/run-quietly";
import { buildIsCurrent, sourceStamp, stampFile } from "./bootstrap/sources";
import { unlinkExternals } from "./portable-build";
import { ROOT } from "./root";
import { compressFirstScripts } from "./server/first-scripts";
import { NEXT_ENVIRONMENT } from "./server/next-app";
import { systemEnvironment } from "./system-environment";

/** Builds the app unless the present build was made from the same sources, in the same place. */
export async function ensureBuild(signal?: AbortSignal): Promise<void> {
  if (buildIsCurrent(ROOT)) return;
  const onWait = () => report("Waiting for another a0p to finish building");
  await withLock(
    join(ROOT, ".cache", "build.lock"),
    async () => {
      if (!buildIsCurrent(ROOT)) await withProgress("Building a0p", () => build(signal));
    },
    { onWait, signal },
  );
}

async function build(signal: AbortSignal | undefined): Promise<void> {
  // Taken first, so that a file edited during the build makes it stale.
  const stamp = sourceStamp(ROOT);
  rmSync(stampFile(ROOT), { force: true });
  const next = createRequire(join(ROOT, "package.json")).resolve("next/dist/bin/next");
  // No setting or secret reaches the build, so one build serves every data folder and the demo.
  const env = { ...systemEnvironment(process.env), ...NEXT_ENVIRONMENT, NODE_ENV: "production" } as const;
  const failure = await runQuietly([process.execPath, next, "build"], { cwd: ROOT, env, signal });
  if (failure) throw new AppError("internal", `${failure}\n\nThe build failed. Your data is untouched.`);
  unlinkExternals(ROOT);
  await compressFirstScripts(join(ROOT, ".next"));
  writeAtomically(stampFile(ROOT), JSON.stringify(stamp));
}
