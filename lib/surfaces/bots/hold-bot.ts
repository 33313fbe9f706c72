import { once, setMaxListeners } from "node:events";
import { type BotRow, releaseBot, updateBot } from "@/db/stores/surface-bots";
import { findOwner } from "@/db/stores/users";
import { pause } from "@/engine/clock";
import { isSurfaceFault, type SurfaceFault } from "@/engine/surfaces/fault";
import { createPacer } from "@/engine/surfaces/pacer";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { CHAT_APPS_PAGE } from "@/engine/surfaces/views";
import { notify } from "@/lib/notifications/notify";
import type { Runtime } from "@/lib/runtime/runtime";
import { systemClock } from "@/lib/runtime/system-clock";
import type { Line } from "../bot";
import { serveInbox } from "../inbox/serve-inbox";
import type { Lanes } from "../lanes";
import { pacedCalls } from "../outbox/paced-calls";
import { serveOutbox } from "../outbox/serve-outbox";
import type { Station } from "../station";
import { catchUp } from "./catch-up";
import { earsOf } from "./ears";
import { holdLease } from "./hold-lease";
import type { Setup } from "./setup";

const FAULT = "a0p failed at this connection. The server's log has the details.";
const LONGEST_PAUSE_MS = { passing: 30_000, unusable: 300_000 };
/** A connection that has stood for this long was sound, and its loss is a first failure. */
const SOUND_MS = 60_000;

export interface HeldBot {
  digest: string;
  wake(): void;
  /** Hands the lease back. */
  end(): Promise<void>;
  /** Resolves once nothing of it is at work, whether it was ended or its lease was lost. */
  ended: Promise<void>;
}

async function tellOwner({ database, clock }: Runtime, { surface, digest }: Setup, problem: string) {
  const owner = await findOwner(database.db);
  if (!owner) return;
  await database.change(owner.id, (change) =>
    notify(change, {
      kind: "alert",
      title: `The ${SURFACE_NAMES[surface]} bot has stopped`,
      body: problem,
      href: CHAT_APPS_PAGE,
      key: `bot:${digest}:${clock.today()}`,
    }),
  );
}

/** Serves a bot whose lease this process has just taken: its connection, its inbox and its outbox. */
export function holdBot(
  runtime: Runtime,
  setup: Setup,
  row: Pick<BotRow, "fence" | "kept"> & Partial<Pick<BotRow, "identity">>,
  isRegistered = false,
): HeldBot {
  const { surface, digest } = setup;
  const { db } = runtime.database;
  const lease = { surface, fence: row.fence, setupDigest: digest };
  const holding = new AbortController();
  const renewal = holdLease(runtime, lease, () => holding.abort());
  const pacer = createPacer(systemClock);
  const show = (fields: Parameters<typeof updateBot>[2]) => updateBot(db, lease, fields);
  const logged = (error: unknown) => runtime.log("A chat app's status could not be stored", error);
  let { kept } = row;
  let lanes: Lanes[] = [];

  function lineOf(station: Station): Line {
    return {
      ...earsOf(runtime, surface, station.self),
      kept,
      async keep(state) {
        kept = state;
        await show({ kept });
      },
      async connected(resumed) {
        if (!resumed && setup.mode === "connect") await catchUp(station);
        await show({ state: "connected", problem: null });
      },
      interrupted: (problem) => void show({ state: "connecting", problem }).catch(logged),
    };
  }

  /** Returns once the lease is gone, and otherwise throws why the app could not be served. */
  async function serve(): Promise<void> {
    const bot = await runtime.surfaces.open(setup);
    const known = isRegistered && row.identity;
    const self = known || (await bot.identify());
    await show(known ? { state: "connected" } : { identity: self });
    if (holding.signal.aborted) return;
    const serving = new AbortController();
    const { signal } = serving;
    const stop = () => serving.abort();
    let refusal: SurfaceFault | undefined;
    setMaxListeners(0, signal);
    holding.signal.addEventListener("abort", stop);
    if (holding.signal.aborted) stop();
    const note: Station["note"] = (kind, detail) => runtime.surfaces.note(surface, kind, detail);
    const station: Station = {
      ...{ runtime, surface, bot, self, lease, signal, note },
      paced: pacedCalls({ surface, signal, note }, pacer, renewal.confirm),
      fail(fault) {
        refusal = fault;
        stop();
      },
    };
    lanes = [serveInbox(station), serveOutbox(station)];
    try {
      if (!known) await bot.listen(self, lineOf(station), signal);
      else if (!signal.aborted) await once(signal, "abort");
      if (refusal) throw refusal;
    } finally {
      stop();
      holding.signal.removeEventListener("abort", stop);
      await Promise.all(lanes.map(({ ended }) => ended));
    }
  }

  async function recover(error: unknown, failures: number): Promise<void> {
    const fault = isSurfaceFault(error) ? error : undefined;
    if (!fault) runtime.log(`The connection to ${SURFACE_NAMES[surface]} failed`, error);
    const kind = fault?.kind === "unusable" ? "unusable" : "passing";
    const problem = fault?.message ?? FAULT;
    await show({ state: kind === "unusable" ? "failed" : "connecting", problem }).catch(logged);
    if (kind === "unusable") await tellOwner(runtime, setup, problem).catch(logged);
    const pauseMs = Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS[kind]);
    await pause(systemClock, Math.max(pauseMs, fault?.waitMs ?? 0), holding.signal);
  }

  async function run(): Promise<void> {
    for (let failures = 0; !holding.signal.aborted; failures++) {
      const began = Date.now();
      const error = await serve().catch((thrown: unknown) => thrown);
      if (Date.now() - began > SOUND_MS) failures = 0;
      if (!holding.signal.aborted) await recover(error, failures);
    }
    await renewal.end();
    await releaseBot(db, lease).catch(logged);
  }

  const ended = run();
  return {
    digest,
    ended,
    wake() {
      for (const each of lanes) each.wake();
    },
    end() {
      holding.abort();
      return ended;
    },
  };
}
