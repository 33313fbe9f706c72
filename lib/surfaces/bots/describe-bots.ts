import { type BotRow, readBots } from "@/db/stores/surface-bots";
import { lastHeardAt } from "@/db/stores/surface-inbox";
import { INCIDENTS, type IncidentKind } from "@/engine/surfaces/fault";
import { SURFACES, type Surface } from "@/engine/surfaces/surface";
import type { BotView } from "@/engine/surfaces/views";
import type { Caller } from "@/lib/runtime/caller";
import { CHAT_APPS } from "../apps";
import { NEEDS_WEBHOOK } from "./in-shifts";
import { type Setup, setupOf, webhookUrlOf } from "./setup";

const KINDS = Object.keys(INCIDENTS) as IncidentKind[];

export function statusOf(setup: Setup | undefined, row: BotRow | undefined): Omit<BotView, "surface"> {
  if (!setup) return { state: "off", problem: null, identity: null };
  if (setup.inShifts && setup.mode !== "webhook")
    return { state: "failed", problem: NEEDS_WEBHOOK, identity: null };
  if (row?.setupDigest !== setup.digest) return { state: "connecting", problem: null, identity: null };
  const { state, problem, identity, lapsed } = row;
  return lapsed && !setup.inShifts
    ? { state: "connecting", problem: null, identity }
    : { state, problem, identity };
}

async function viewOf(
  caller: Caller,
  surface: Surface,
  row: BotRow | undefined,
  origin: string,
): Promise<BotView> {
  const setup = setupOf(caller.runtime, surface, row);
  const status = { surface, ...statusOf(setup, row) };
  if (caller.user.role !== "owner") return status;
  const incidents = KINDS.flatMap((kind) => {
    const incident = setup && row?.incidents[kind];
    return incident ? { kind, text: INCIDENTS[kind], ...incident } : [];
  });
  return {
    ...status,
    setup: {
      source: setup?.source ?? null,
      mode: caller.runtime.config.serverless ? "webhook" : (setup?.mode ?? "connect"),
      fields: CHAT_APPS[surface].fields.map(({ name, label, env, modes }) => ({
        name,
        label,
        env,
        modes,
        isSet: Boolean(setup?.values[name]),
      })),
      webhookUrl: setup?.webhookUrl ?? webhookUrlOf(origin, surface),
      heardAt: (setup && (await lastHeardAt(caller.db, surface)))?.toISOString() ?? null,
      incidents: incidents.sort((a, b) => b.at.localeCompare(a.at)),
    },
  };
}

export async function describeBots(caller: Caller, origin: string): Promise<BotView[]> {
  const rows = await readBots(caller.db);
  const rowOf = (surface: Surface) => rows.find((row) => row.surface === surface);
  return Promise.all(SURFACES.map((surface) => viewOf(caller, surface, rowOf(surface), origin)));
}
