import { spawnSync } from "node:child_process";
import { rmSync, statfsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";

const SIZE = 768 * 2 ** 20;
const TMPFS = 0x01021994;

/**
 * The words to put before a command so that it, and it alone, sees a small disk in memory at `folder`.
 * The disk goes with the command's last process. Where none can be mounted, it gives the reason.
 */
export function withSmallDisk(folder: string): { prefix: string[]; problem?: string } {
  const [uid, gid] = [process.getuid(), process.getgid()];
  const mount = ["sh", "-c", `mount -t tmpfs -o size=${SIZE},mode=700 a0p-chaos "$0" && exec "$@"`, folder];
  // An ordinary user is root only for the mount, since PostgreSQL will not run as root.
  const prefix =
    uid === 0
      ? ["unshare", "--mount", ...mount]
      : [
          "unshare",
          "--mount",
          "--map-root-user",
          ...mount,
          "unshare",
          `--map-user=${uid}`,
          `--map-group=${gid}`,
        ];
  const trial = spawnSync(prefix[0], [...prefix.slice(1), "true"], { encoding: "utf8" });
  return trial.status === 0
    ? { prefix }
    : { prefix: [], problem: trial.error?.message ?? trial.stderr.trim() };
}

export function isSmallDisk(folder: string): boolean {
  const { type, blocks, bsize } = statfsSync(folder);
  return type === TMPFS && blocks * bsize === SIZE && statSync(folder).dev !== statSync(dirname(folder)).dev;
}

/** Takes every free byte of the small disk, and of no other. */
export function openBallast(folder: string) {
  if (!isSmallDisk(folder))
    throw new Error(`${folder} is not the run's own small disk, and is left as it is.`);
  const path = join(folder, "ballast");
  const block = Buffer.alloc(16 * 2 ** 20);
  return {
    async fill() {
      const file = await open(path, "a");
      try {
        for (;;) await file.write(block);
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      } finally {
        await file.close();
      }
    },
    drop: () => rmSync(path, { force: true }),
  };
}
