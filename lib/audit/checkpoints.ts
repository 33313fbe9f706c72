import { text } from "node:stream/consumers";
import { readHashAt } from "@/db/stores/audit";
import { type SignedHead, signedHead } from "@/engine/audit/verify-chain";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";

const keyOf = (userId: string) => `checkpoints/${userId}.json`;
/** Fails every signature check, as a damaged checkpoint should. */
const UNREADABLE: SignedHead = { seq: 0, hash: "", keyId: "", signature: "" };

export async function readCheckpoint({ runtime, userId }: UserRuntime): Promise<SignedHead | undefined> {
  const stored = await runtime.storage.open(keyOf(userId));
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
  await user.runtime.storage.put(keyOf(user.userId), Buffer.from(JSON.stringify(head)));
}

/** Copies new signed heads out of the database, where rolling it back to an older state cannot reach them. */
export async function writeCheckpoints(runtime: Runtime): Promise<void> {
  const failures: unknown[] = [];
  for (const [userId, head] of runtime.notary.takeNewHeads()) {
    await writeCheckpoint(runtimeFor(runtime, userId), head).catch((error) => {
      runtime.notary.committed(userId, head);
      failures.push(error);
    });
  }
  if (failures.length > 0) throw failures[0];
}
