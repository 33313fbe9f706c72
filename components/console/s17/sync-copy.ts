import { pullSeedsAction, pushSeedsAction } from "@/app/(app)/console/s17/actions";
import { callAction } from "@/components/browser/call-action";
import { localStore } from "@/components/browser/local-store";
import type { ActionResult } from "@/engine/errors";
import { isIntact, phoneCopy, type SyncPayload } from "@/engine/subcore/payload";

type Copy = ReturnType<typeof phoneCopy>;

/** By user, since two people may sign in on one phone. */
const keyOf = (userId: string) => `a0p-s17-copy:${userId}`;

function readCopy(userId: string): Copy | undefined {
  try {
    const copy: Copy = JSON.parse(localStore.read(keyOf(userId)) ?? "");
    return isIntact(copy) ? copy : undefined;
  } catch {
    return undefined;
  }
}

/** A copy that the server refuses, as it does a stale one, gives way to the server's. */
async function exchange(held: Copy | undefined): Promise<ActionResult<SyncPayload>> {
  const pushed = held && (await callAction(pushSeedsAction(held)));
  return pushed?.ok ? pushed : callAction(pullSeedsAction());
}

/** Sends this device's copy of the seeds, and keeps what comes back. A failure leaves the copy as it was. */
export async function syncCopy(userId: string): Promise<{ problem: string } | { copy: Copy }> {
  const held = readCopy(userId);
  const result = await exchange(held);
  if (!result.ok) return { problem: result.error.message };
  if (!isIntact(result.data)) return { problem: "The server's copy did not match its hash." };
  const copy = phoneCopy(result.data, held);
  localStore.write(keyOf(userId), JSON.stringify(copy));
  return { copy };
}
