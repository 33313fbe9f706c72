import { readdir } from "node:fs/promises";
import { findTurn } from "@/db/stores/turns";
import { listUsers } from "@/db/stores/users";
import { HOUR_MS } from "@/engine/calendar";
import { expireSeenPictures } from "@/lib/attachments/seen-pictures";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { closeLostCalls } from "@/lib/undo/record-changes";
import { tidyCopies } from "@/lib/undo/tidy-copies";
import { statsAt } from "@/lib/workspace/folder";
import { removeTree } from "@/lib/workspace/whole-tree";
import { isDraftName } from "@/lib/workspace/write-atomically";
import { expireBin } from "./bin";
import { atFolder } from "./paths";
import { removeScratch } from "./scratch";

/** Longer than any request may take. */
const ABANDONED_MS = 6 * HOUR_MS;

function removeAbandonedStages(user: UserRuntime, now: number): Promise<void> {
  return atFolder(user, "", async (top) => {
    for (const name of (await readdir(top.at(""))).filter(isDraftName)) {
      const stats = await statsAt(top.at(name));
      if (stats && now - stats.mtimeMs > ABANDONED_MS) await removeTree(top.at(name));
    }
  });
}

/** Clears what has expired, and what a crash left behind. Any instance may do it, at any time. */
export async function sweepFiles(runtime: Runtime, now: number): Promise<void> {
  await runtime.storage.sweep().catch((error: unknown) => runtime.log("Storage could not be swept", error));
  for (const { id } of await listUsers(runtime.database.db)) {
    if (runtime.turns.isClosing()) return;
    const user = runtimeFor(runtime, id);
    try {
      await expireBin(user, now);
      await expireSeenPictures(user, now);
      // With Blob they lie in a cache, which goes whole.
      if (!runtime.storage.blobs) await removeAbandonedStages(user, now);
      await removeScratch(user, now - ABANDONED_MS);
      await closeLostCalls(user, async (turnId) => !(await findTurn(user, turnId)));
      await tidyCopies(user, now);
    } catch (error) {
      runtime.log("A user's files could not be swept", error);
    }
  }
}
