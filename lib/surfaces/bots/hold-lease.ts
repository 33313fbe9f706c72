import { type BotLease, renewBot } from "@/db/stores/surface-bots";
import { SURFACE_LIMITS } from "@/engine/surfaces/surface";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";

const RENEW_MS = 1000;

/** Renews a bot's lease until `end`, and calls `onLost` if another process has taken it. */
export function holdLease({ database, log }: Runtime, lease: BotLease, onLost: () => void) {
  let renewedAt = Number.NEGATIVE_INFINITY;

  async function renew(): Promise<void> {
    const askedAt = Date.now();
    if (await renewBot(database.reserved, lease)) renewedAt = askedAt;
    else onLost();
  }

  return {
    /** A process that was frozen, or cut off from the database, must not send what its successor is sending. */
    async confirm(): Promise<void> {
      if (Date.now() - renewedAt > SURFACE_LIMITS.leaseMs / 2) await renew();
    },
    end: repeat("Renewing a chat app's lease", RENEW_MS, renew, log),
  };
}
