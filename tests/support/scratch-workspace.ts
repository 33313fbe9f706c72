import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const OUTSIDE_SECRET = "not for the agent";

/** A workspace with these files, beside a folder `outside` that holds `secret.txt`. Both go with the test. */
export async function scratchWorkspace(files: Record<string, string | Uint8Array> = {}) {
  const top = await mkdtemp(path.join(os.tmpdir(), "a0p-test-"));
  onTestFinished(() => rm(top, { recursive: true, force: true }));
  const workspace = path.join(top, "mine");
  const outside = path.join(top, "mine-outside");
  await Promise.all([mkdir(workspace, { mode: 0o700 }), mkdir(outside)]);
  await writeFile(path.join(outside, "secret.txt"), OUTSIDE_SECRET);
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(workspace, name)), { recursive: true });
    await writeFile(path.join(workspace, name), content);
  }
  return { top, workspace, outside };
}
