import type { Scope } from "@/db/scope";
import { readBranch } from "@/db/stores/entries";
import { readMonthSpend } from "@/db/stores/model-calls";
import { readSettings } from "@/db/stores/settings";
import { type Budget, budgetOf } from "@/engine/budget/budget";
import type { Settings } from "@/engine/settings/registry";
import type { Entry } from "@/engine/turn/entry";
import { resolveSlots, type UserSlots } from "@/lib/providers/resolve-slots";
import type { Runtime } from "@/lib/runtime/runtime";

const HISTORY_ENTRIES = 1000;

export interface TurnMaterial extends UserSlots {
  history: Entry[];
  hasEarlier: boolean;
  settings: Settings;
  budget: Budget;
}

/** What applies to a turn, resolved in one place: its history up to `from`, the user's slots, settings and budget. */
export async function readTurnMaterial(
  runtime: Runtime,
  scope: Scope,
  conversationId: string,
  from?: string,
): Promise<TurnMaterial> {
  const [history, settings, spentMicros, slots] = await Promise.all([
    readBranch(scope, conversationId, { from, limit: HISTORY_ENTRIES }),
    readSettings(scope),
    readMonthSpend(scope),
    resolveSlots(runtime, scope),
  ]);
  const hasEarlier = history.length === HISTORY_ENTRIES;
  return { history, hasEarlier, settings, budget: budgetOf(settings, spentMicros), ...slots };
}
