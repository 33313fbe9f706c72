import { randomUUID } from "node:crypto";
import { readdir } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, ignoring } from "@/lib/workspace/file-errors";
import { removeTree } from "@/lib/workspace/whole-tree";

const STARTED = `${Math.round(performance.timeOrigin)}`;

const cachesIn = (dataDir: string) => join(/* turbopackIgnore: true */ dataDir, "cache");

/** Each process has its own, since only it knows what is in there. */
export const newCacheFolder = (dataDir: string) =>
  join(
    /* turbopackIgnore: true */ cachesIn(dataDir),
    [process.pid, STARTED, randomUUID(), hostname()].join("+"),
  );

function hasEnded(pid: number, started?: string): boolean {
  // In a container, each start has the same id.
  if (pid === process.pid) return started !== STARTED;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

export async function removeLeftCaches(dataDir: string): Promise<void> {
  for (const name of (await readdir(cachesIn(dataDir)).catch(ignoring("ENOENT"))) ?? []) {
    const [pid, started, , host] = name.split("+");
    if (host === hostname() && hasEnded(Number(pid), started))
      await removeTree(`${cachesIn(dataDir)}/${name}`);
  }
}
