import { readStanding } from "@/db/stores/standing";
import { AppError } from "@/engine/errors";
import type { Usage } from "@/engine/files/schemas";
import { formatBytes } from "@/engine/text/format-bytes";
import type { UserRuntime } from "@/lib/runtime/caller";
import { measureFolder } from "@/lib/workspace/whole-tree";
import { binOf, workspaceOf } from "./paths";

/** The disk is the authority. A count stands in for it this long, and never to refuse anything. */
const TRUSTED_MS = 10_000;

export interface Tally {
  bytes: number;
  measuredAt: number;
}

export async function readQuota(user: UserRuntime): Promise<number> {
  const { workspaceMegabytes } = (await readStanding(user)).settings;
  return Math.min(workspaceMegabytes * 1024 * 1024, user.runtime.storage.capacityBytes);
}

async function measureUse(user: UserRuntime): Promise<Omit<Usage, "quotaBytes">> {
  await user.runtime.storage.refresh(user.userId);
  const [own, binBytes] = await Promise.all([
    workspaceOf(user).then(measureFolder),
    measureFolder(binOf(user)),
  ]);
  user.runtime.roomTallies.set(user.userId, { bytes: own + binBytes, measuredAt: performance.now() });
  return { usedBytes: own + binBytes, binBytes };
}

export async function readUsage(user: UserRuntime): Promise<Usage> {
  const [use, quotaBytes] = await Promise.all([measureUse(user), readQuota(user)]);
  return { ...use, quotaBytes };
}

function noRoom({ runtime }: UserRuntime, quotaBytes: number): AppError {
  const where =
    quotaBytes < runtime.storage.capacityBytes ? "under Account → Agent settings" : "with A0P_CACHE_MB";
  return new AppError(
    "too_large",
    `There is no room for that in your quota of ${formatBytes(quotaBytes)}. Delete files and empty the bin, or have the owner raise it ${where}.`,
  );
}

/** For bytes that arrive bit by bit: each call of the result counts them, or refuses them with a 413. */
export async function openRoom(user: UserRuntime): Promise<(bytes: number) => Promise<void>> {
  const quotaBytes = await readQuota(user);
  const claim = (bytes: number) => {
    const tally = user.runtime.roomTallies.get(user.userId);
    if (!tally || performance.now() - tally.measuredAt > TRUSTED_MS || tally.bytes + bytes > quotaBytes)
      return false;
    tally.bytes += bytes;
    return true;
  };
  return async (bytes) => {
    if (bytes <= 0 || claim(bytes)) return;
    await measureUse(user);
    if (!claim(bytes)) throw noRoom(user, quotaBytes);
  };
}

/** Refuses, with a 413, to let the user's files grow by `bytes` past the quota. What adds nothing is never refused. */
export async function requireRoom(user: UserRuntime, bytes: number): Promise<void> {
  if (bytes > 0) await (await openRoom(user))(bytes);
}

/** As `requireRoom`, for bytes that will be counted as they are written. */
export async function checkRoom(user: UserRuntime, bytes: number): Promise<void> {
  const { usedBytes, quotaBytes } = await readUsage(user);
  if (usedBytes + bytes > quotaBytes) throw noRoom(user, quotaBytes);
}
