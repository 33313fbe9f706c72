import type { Scope } from "@/db/scope";
import { readConversationBrief } from "@/db/stores/brief";
import { readBranch } from "@/db/stores/entries";
import { readStanding } from "@/db/stores/standing";
import type { Brief } from "@/engine/context/brief";
import type { Standing } from "@/engine/model/standing";
import type { Settings } from "@/engine/settings/registry";
import type { Entry } from "@/engine/turn/entry";
import { resolveSlots, type UserSlots } from "@/lib/providers/resolve-slots";
import type { Runtime } from "@/lib/runtime/runtime";

/** The size is about what the largest windows hold. */
const HISTORY = { limit: 1000, bytes: 4 * 1024 * 1024 };

export interface TurnMaterial extends UserSlots, Standing {
  history: Entry[];
  hasEarlier: boolean;
  brief: Brief;
  settings: Settings;
  /** The user has a hook that is switched on. */
  hooks: boolean;
}

/** What applies to a turn, resolved in one place: its history up to `from`, the user's slots, settings and budget. */
export async function readTurnMaterial(
  runtime: Runtime,
  scope: Scope,
  conversationId: string,
  from?: string,
): Promise<TurnMaterial> {
  const [{ entries, hasEarlier }, standing, slots, rules] = await Promise.all([
    readBranch(scope, conversationId, { from, ...HISTORY }),
    readStanding(scope),
    resolveSlots(runtime, scope),
    readConversationBrief(scope, conversationId),
  ]);
  const brief = { ...rules, instructions: standing.settings.instructions };
  return { history: entries, hasEarlier, brief, ...standing, ...slots };
}
