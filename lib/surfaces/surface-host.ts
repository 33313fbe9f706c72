import { Mutex } from "async-mutex";
import { addIncidents, type BotRow, claimBot, readBots } from "@/db/stores/surface-bots";
import { surfacesWithWork } from "@/db/stores/surface-work";
import type { Incidents } from "@/engine/surfaces/fault";
import { SURFACES, type Surface } from "@/engine/surfaces/surface";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { eachApart } from "@/lib/runtime/each-apart";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import { CHAT_APPS } from "./apps";
import type { Bot } from "./bot";
import type { HeldBot } from "./bots/hold-bot";
import { isRegistered, isWanted } from "./bots/in-shifts";
import { type Setup, setupOf } from "./bots/setup";
import type { SurfaceHost } from "./host";

const LOOK_MS = 1000;
const DETAIL_CHARS = 300;

export function createSurfaceHost(runtimeOf: () => Runtime): SurfaceHost {
  const opened = new Map<Surface, { digest: string; bot: Promise<Bot> }>();
  const held = new Map<Surface, HeldBot>();
  const noted = new Map<Surface, Incidents>();
  const wanted = new Set<Surface>();
  const looking = new Mutex();
  let started = false;

  function open(setup: Setup): Promise<Bot> {
    const known = opened.get(setup.surface);
    if (known?.digest === setup.digest) return known.bot;
    const bot = CHAT_APPS[setup.surface].open(setup);
    opened.set(setup.surface, { digest: setup.digest, bot });
    return bot;
  }

  async function tend(runtime: Runtime, surface: Surface, row: BotRow | undefined, hasWork: boolean) {
    const setup = setupOf(runtime, surface, row);
    for (const value of Object.values(setup?.values ?? {}))
      if (!runtime.secrets.includes(value)) runtime.secrets.push(value);
    if (setup?.inShifts && isWanted(setup, row, hasWork)) wanted.add(surface);
    else wanted.delete(surface);
    const holding = held.get(surface);
    if (holding && holding.digest === setup?.digest) return;
    await holding?.end();
    if (!setup || !(holding || !row || row.lapsed)) return;
    if (setup.inShifts && !wanted.has(surface)) return;

    const { holdBot } = await import("./bots/hold-bot");
    const claimed = await claimBot(runtime.database.db, surface, setup.digest);
    if (!claimed) return;
    const begun = holdBot(runtime, setup, claimed, isRegistered(setup, row));
    held.set(surface, begun);
    void begun.ended.then(() => held.get(surface) === begun && held.delete(surface));
  }

  const look = () =>
    looking.runExclusive(async () => {
      if (!started) return;
      const runtime = runtimeOf();
      const { db } = runtime.database;
      const rows = await readBots(db);
      const withWork = runtime.config.serverless && rows.length > 0 ? await surfacesWithWork(db) : [];
      await eachApart(SURFACES, async (surface) => {
        const row = rows.find((each) => each.surface === surface);
        await tend(runtime, surface, row, withWork.includes(surface));
        const incidents = noted.get(surface);
        noted.delete(surface);
        if (incidents) await addIncidents(db, surface, incidents);
      });
    });

  return {
    open,
    reconnect: look,
    load: () => wanted.size,
    wake: (surface) => held.get(surface)?.wake(),

    note(surface, kind, detail) {
      const incidents = noted.get(surface) ?? {};
      incidents[kind] = {
        count: (incidents[kind]?.count ?? 0) + 1,
        at: new Date().toISOString(),
        detail: detail && clipLine(cleanText(detail), DETAIL_CHARS),
      };
      noted.set(surface, incidents);
    },

    start() {
      started = true;
      const stopLooking = repeat("Tending the chat apps", LOOK_MS, look, runtimeOf().log);
      return async () => {
        started = false;
        await stopLooking();
        await looking.waitForUnlock();
        await Promise.all([...held.values()].map((each) => each.end()));
      };
    },
  };
}
