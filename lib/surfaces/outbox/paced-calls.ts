import { isSurfaceFault } from "@/engine/surfaces/fault";
import type { createPacer } from "@/engine/surfaces/pacer";
import { CHAT_APPS } from "../apps";
import type { Station } from "../station";

/** Below what any of the apps lets one bot send in all. */
const ALL_CHATS = { burst: 10, everyMs: 50 };
const USUAL_WAIT_MS = 1000;
/** A longer wait, or one too many, is stored with its letter, so that it outlasts this process. */
const LONGEST_WAIT_MS = 4000;
const MOST_WAITS = 5;

export function pacedCalls(
  { surface, signal, note }: Pick<Station, "surface" | "signal" | "note">,
  pacer: ReturnType<typeof createPacer>,
  confirmLease: () => Promise<void>,
): Station["paced"] {
  return async (place, call) => {
    for (let waits = 1; ; waits++) {
      await pacer.take("", ALL_CHATS, signal);
      await pacer.take(place.chat, CHAT_APPS[surface].pace(place), signal);
      await confirmLease();
      signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        if (!isSurfaceFault(error) || error.kind !== "wait") throw error;
        const { waitMs = USUAL_WAIT_MS } = error;
        note("rate_limited", `It asked for a wait of ${Math.ceil(waitMs / 1000)} s.`);
        pacer.hold(place.chat, waitMs);
        if (waitMs > LONGEST_WAIT_MS || waits === MOST_WAITS) throw error;
      }
    }
  };
}
