import type { Change } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import { takeUncountedRuns } from "@/db/stores/run-spend";
import type { LogDraft } from "@/engine/logs/log-entry";
import { NO_TOKENS } from "@/engine/model/usage";
import type { Settings } from "@/engine/settings/registry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { writeLogs } from "@/lib/logs/write-logs";
import { digestSubCore } from "./digest-subcore";

/** Writes the runs that have ended to the SubCore. Each counts as one answer, made of the calls outside its turns. */
export async function tickSubCore(change: Change, settings: Settings): Promise<void> {
  const runs = await takeUncountedRuns(change);
  if (!settings.subcore || runs.length === 0) return;
  const turns = runs.map(({ id, status, endedAt, costMicros, tokens }): FinishedTurn => {
    const metered = { usage: { ...NO_TOKENS, input: tokens }, costMicros, estimated: false };
    return {
      ...{ id, conversationId: "", request: "", replaces: null, endedAt: endedAt?.getTime() ?? 0 },
      parts: [{ type: "charge", cause: "research", metered }],
      outcome: status === "done" || status === "failed" ? status : "stopped",
    };
  });
  const drafts: LogDraft[] = [];
  const stored = await readEngineState(change, ["subcore", "rhythmBreak"]);
  digestSubCore({ change, settings, turns, log: (_turn, draft) => drafts.push(draft) }, stored);
  writeLogs(change, settings, drafts);
}
