import { setMaxListeners } from "node:events";
import { listDueReceivers } from "@/db/stores/bridge-receivers";
import { BRIDGE_LIMITS } from "@/engine/bridge/bridge";
import { pause } from "@/engine/clock";
import { runtimeFor } from "@/lib/runtime/caller";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import { deliverNext } from "./deliver";

const LOOK_MS = 1000;

interface Receiver {
  id: string;
  userId: string;
}

/** Carries the outbox to the receivers. What it remembers only hastens what `look` would find. */
export interface Courier {
  wake(receiver: Receiver): void;
  /** Wakes each receiver that has something due, whichever process queued it. */
  look(): Promise<void>;
  /** How many receivers are being served. */
  load(): number;
  /** The returned function ends it, and hands back what is being sent. */
  start(): () => Promise<void>;
}

export function createCourier(runtimeOf: () => Runtime): Courier {
  const rounds = new Map<string, Promise<void>>();
  const woken = new Set<string>();
  let working: AbortSignal | undefined;

  async function serve({ id, userId }: Receiver, signal: AbortSignal): Promise<void> {
    const runtime = runtimeOf();
    try {
      do {
        // Whatever else happens meanwhile goes in the same batch.
        await pause(runtime.clock, BRIDGE_LIMITS.batchMs, signal);
        woken.delete(id);
      } while (
        !signal.aborted &&
        ((await deliverNext(runtimeFor(runtime, userId), id, signal)) || woken.has(id))
      );
    } catch (error) {
      runtime.log("A delivery of the bridge could not be stored, and is being tried again", error);
    } finally {
      rounds.delete(id);
    }
  }

  function wake(receiver: Receiver): void {
    if (!working || working.aborted) return;
    woken.add(receiver.id);
    if (!rounds.has(receiver.id)) rounds.set(receiver.id, serve(receiver, working));
  }

  async function look(): Promise<void> {
    const { database, clock } = runtimeOf();
    for (const receiver of await listDueReceivers(database.db, new Date(clock.now()))) wake(receiver);
  }

  return {
    wake,
    look,
    load: () => rounds.size,
    start() {
      const stopping = new AbortController();
      working = stopping.signal;
      setMaxListeners(0, working);
      const stopLooking = repeat("Looking for the bridge's events", LOOK_MS, look, runtimeOf().log);
      return async () => {
        stopping.abort();
        await Promise.all([stopLooking(), ...rounds.values()]);
      };
    },
  };
}
