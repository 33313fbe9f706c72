import type { Scope } from "@/db/scope";
import { readConversationBrief } from "@/db/stores/brief";
import { readEngineState } from "@/db/stores/engine-state";
import { readStanding } from "@/db/stores/standing";
import type { Hold } from "@/engine/budget/ledger";
import type { Service } from "@/engine/connections/connection";
import type { Brief } from "@/engine/context/brief";
import type { AtHand } from "@/engine/guidance/at-hand";
import { READ_BY_TURNS, type TurnsEngineState } from "@/engine/guidance/engine-state";
import type { GuidancePart } from "@/engine/guidance/guidance";
import type { Model } from "@/engine/model/model";
import type { Standing } from "@/engine/model/standing";
import type { Bindings } from "@/engine/resolver/binding";
import type { Resolution } from "@/engine/resolver/resolution";
import type { Catalogue } from "@/engine/skills/catalogue";
import { createRedactor } from "@/engine/text/redact";
import type { Entry, Summary } from "@/engine/turn/entry";
import { openModels } from "@/lib/providers/open-model";
import { resolveSlots, type UserSlots } from "@/lib/providers/resolve-slots";
import { bindingsAt } from "@/lib/resolver/stored-bindings";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { catalogueAt } from "@/lib/skills/catalogue";
import { NO_ADDED_TOOLS, readAddedTools } from "@/lib/tools/added";
import type { BuiltInTool } from "@/lib/tools/context";

export interface TurnMaterial extends UserSlots, Standing {
  /** Those after the summary. */
  history: Entry[];
  summary: Summary | undefined;
  hasEarlier: boolean;
  brief: Brief;
  /** The user has a hook that is switched on. */
  hooks: boolean;
  /** The user's custom and MCP tools. */
  addedTools: BuiltInTool[];
  connected: Service[];
  serverless?: boolean;
  catalogue: Catalogue;
  bound: Bindings;
  models: Model[];
  engineState: TurnsEngineState;
  /** Worked out as the message was accepted, and not again. */
  resolution?: Resolution;
  /** Reserved for the first call, together with the message. */
  advance?: Hold;
  /** Looked up for that reservation. */
  atHand?: AtHand;
  /** Begun with that reservation, and not worked out again. */
  guidance?: Promise<GuidancePart>;
}

/** All that a turn could draw on: its history up to `from`, the user's slots, settings and budget. `viewOf` narrows it. */
export async function readTurnMaterial(
  runtime: Runtime,
  scope: Scope,
  conversationId: string,
  from?: string,
): Promise<TurnMaterial> {
  const [{ entries, summary, hasEarlier }, standing, slots, rules, engineState] = await Promise.all([
    runtime.readHistory(scope, conversationId, from),
    readStanding(scope),
    resolveSlots(runtime, scope),
    readConversationBrief(scope, conversationId),
    readEngineState(scope, READ_BY_TURNS),
  ]);
  const brief = { ...rules, instructions: standing.settings.instructions };
  const [models, { tools: addedTools, secrets }, catalogue, bound] = await Promise.all([
    openModels(runtime, slots.slots),
    standing.hasAddedTools ? readAddedTools(runtimeFor(runtime, scope.userId), scope) : NO_ADDED_TOOLS,
    catalogueAt(scope, engineState.skillsStamp),
    bindingsAt(scope, standing.bindingsStamp),
  ]);
  const redactAdded = createRedactor(secrets);
  const redact = secrets.length > 0 ? (text: string) => redactAdded(slots.redact(text)) : slots.redact;
  return {
    history: entries,
    summary,
    hasEarlier,
    brief,
    models,
    engineState,
    addedTools,
    catalogue,
    bound,
    serverless: runtime.config.serverless,
    ...standing,
    ...slots,
    redact,
  };
}
