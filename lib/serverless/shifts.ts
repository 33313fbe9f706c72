import { setTimeout as sleep } from "node:timers/promises";
import { usersWithIdleTurns } from "@/db/stores/turns";
import { type Chores, choresOf } from "@/lib/runtime/chores";
import { loadOf } from "@/lib/runtime/load";
import { outsideRequest } from "@/lib/runtime/request-context";
import type { Runtime } from "@/lib/runtime/runtime";
import { TICKERS } from "@/lib/runtime/tickers";
import { beginWork } from "@/lib/runtime/workers";
import { shiftTimes } from "./shift-times";

const LOOK_MS = 100;
const BETWEEN_CALLS_MS = 3000;

/**
 * A function runs only while an invocation is open. So its background work goes in shifts: one begins with a request, and
 * ends when nothing is left to do, or the newest invocation's time is nearly up.
 */
export interface Shifts {
  /** Resolves once a shift is on. The host is asked to keep this invocation open for it. */
  attend(): Promise<void>;
  /** Resolves when no shift is on. */
  ended(): Promise<void>;
}

/** The host's `waitUntil`. */
export type KeepOpen = (until: Promise<void>) => void;

export function createShifts(runtime: Runtime, keepOpen: KeepOpen, tickers = TICKERS): Shifts {
  const { turns, jobs, bridge, surfaces, database, requests } = runtime;
  const times = shiftTimes(runtime.config.functionMs);
  const chores: Chores = {
    ...choresOf(runtime, tickers),
    "Looking for work": async () => {
      await Promise.all([turns.look(), jobs.look(), bridge.look(), surfaces.reconnect()]);
    },
  };
  /** One open invocation keeps the whole process awake, so only the newest stays. */
  let keeper = { since: 0, letGo() {} };
  let shift: { isEnding: boolean; ended: Promise<void> } | undefined;

  const activity = () => database.load().commits + requests.answered;
  const isBusy = () => loadOf(runtime) + bridge.load() + surfaces.load() + runtime.commands.size > 0;

  async function callRelief(anyway = false): Promise<boolean> {
    const isNeeded = anyway || (await usersWithIdleTurns(database.db)).length > 0;
    if (isNeeded) await (await jobs.runner()).callRelief?.();
    return isNeeded;
  }
  const logged = (error: unknown) => runtime.log("No shift could be called. The next tick begins one", error);

  async function work(current: { isEnding: boolean }): Promise<void> {
    /** How far `activity` had come when each chore began its last whole pass. */
    const passed = new Map<string, number>();
    const counted = Object.entries(chores).map(([what, chore]) => [
      what,
      (stopping: AbortSignal) => {
        const at = activity();
        return chore(stopping).finally(() => passed.set(what, at));
      },
    ]);
    const isDone = () => !isBusy() && Object.keys(chores).every((what) => passed.get(what) === activity());
    const age = () => Date.now() - keeper.since;

    const endWork = beginWork(runtime, Object.fromEntries(counted));
    for (let calledAt = 0; !isDone() && age() < times.endMs; await sleep(LOOK_MS)) {
      turns.windDown(age() >= times.windDownMs);
      // One turn may have been handed back while another is still in a long step.
      if (
        turns.isWindingDown() &&
        Date.now() - calledAt > BETWEEN_CALLS_MS &&
        (await callRelief().catch(logged))
      )
        calledAt = Date.now();
    }
    current.isEnding = true;
    const leftMail = surfaces.load() > 0;
    await endWork({ forNow: true });
    await callRelief(leftMail).catch(logged);
  }

  function begin(): void {
    const current = { isEnding: false };
    const ended = outsideRequest(() => work(current))
      .catch((error) => runtime.log("A shift failed", error))
      .finally(() => {
        shift = undefined;
        keeper.letGo();
      });
    shift = Object.assign(current, { ended });
  }

  return {
    ended: async () => shift?.ended,
    async attend() {
      const since = Date.now();
      while (shift?.isEnding) await shift.ended;
      const earlier = keeper;
      keepOpen(new Promise((letGo) => (keeper = { since, letGo })));
      earlier.letGo();
      turns.windDown(false);
      if (!shift) begin();
    },
  };
}
