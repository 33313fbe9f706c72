import { text } from "node:stream/consumers";
import { readHashAt } from "@/db/stores/audit";
import { type SignedHead, signedHead } from "@/engine/audit/verify-chain";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { checkpointKey } from "@/lib/storage/layout";

/** Fails every signature check, as a damaged checkpoint should. */
const UNREADABLE: SignedHead = { seq: 0, hash: "", keyId: "", signature: "" };

export async function readCheckpoint({ runtime, userId }: UserRuntime): Promise<SignedHead | undefined> {
  const stored = await runtime.storage.open(checkpointKey(userId));
  if (!stored) return undefined;
  const content = await text(stored);
  try {
    return signedHead.parse(JSON.parse(content));
  } catch {
    return UNREADABLE;
  }
}

async function writeCheckpoint(user: UserRuntime, head: SignedHead): Promise<void> {
  const earlier = await readCheckpoint(user);
  // A checkpoint that the chain no longer holds is evidence, and is kept.
  if (earlier && (earlier.seq >= head.seq || (await readHashAt(user, earlier.seq)) !== earlier.hash)) return;
  await user.runtime.storage.put(checkpointKey(user.userId), Buffer.from(JSON.stringify(head)));
}

/** Each write to Blob is paid for. */
const BLOB_PAUSE_MS = 5 * 60_000;
/** By process: when each user's checkpoint was last written to Blob, while that is within the pause. */
const pauses = new WeakMap<Runtime, Map<string, number>>();

function pausedUsers(runtime: Runtime): Map<string, number> {
  const paused = pauses.get(runtime) ?? new Map<string, number>();
  pauses.set(runtime, paused);
  for (const [userId, since] of paused)
    if (runtime.turns.isClosing() || runtime.clock.now() - since >= BLOB_PAUSE_MS) paused.delete(userId);
  return paused;
}

/** Copies new signed heads out of the database, where rolling it back to an older state cannot reach them. */
export async function writeCheckpoints(runtime: Runtime): Promise<void> {
  const failures: unknown[] = [];
  const paused = runtime.storage.blobs && pausedUsers(runtime);
  for (const [userId, head] of runtime.notary.takeNewHeads()) {
    const putOff = () => runtime.notary.committed(userId, head);
    if (paused?.has(userId)) {
      putOff();
      continue;
    }
    try {
      await writeCheckpoint(runtimeFor(runtime, userId), head);
      paused?.set(userId, runtime.clock.now());
    } catch (error) {
      putOff();
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
