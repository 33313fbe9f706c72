import type { Scope } from "@/db/scope";
import { readBranch } from "@/db/stores/entries";
import { readSettings } from "@/db/stores/settings";
import type { Settings } from "@/engine/settings/registry";
import type { Entry } from "@/engine/turn/entry";
import { resolveSlots, type UserSlots } from "@/lib/providers/resolve-slots";
import type { Runtime } from "@/lib/runtime/runtime";

const HISTORY_ENTRIES = 1000;

export interface TurnMaterial extends UserSlots {
  history: Entry[];
  settings: Settings;
}

/** What applies to a turn, resolved in one place: its history up to `from`, the user's slots and settings. */
export async function readTurnMaterial(
  runtime: Runtime,
  scope: Scope,
  conversationId: string,
  from?: string,
): Promise<TurnMaterial> {
  const [history, settings, slots] = await Promise.all([
    readBranch(scope, conversationId, { from, limit: HISTORY_ENTRIES }),
    readSettings(scope),
    resolveSlots(runtime, scope),
  ]);
  return { history, settings, ...slots };
}
