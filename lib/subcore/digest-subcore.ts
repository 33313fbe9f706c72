import { saveEngineState } from "@/db/stores/engine-state";
import type { EngineState } from "@/engine/guidance/engine-state";
import { breakNotice, describeBurst, withBursts } from "@/engine/subcore/risk";
import { writeTurn } from "@/engine/subcore/subcore";
import type { Batch } from "@/lib/digest/digester";
import { notify } from "@/lib/notifications/notify";

export function digestSubCore(
  { change, turns, log }: Batch,
  stored: Partial<Pick<EngineState, "subcore" | "rhythmBreak">>,
): void {
  let { subcore, rhythmBreak } = stored;
  for (const turn of turns) {
    const { core, bursts: causes } = writeTurn(subcore, turn);
    subcore = core;
    if (causes.length === 0) continue;
    const outcome = withBursts(rhythmBreak, causes, turn.endedAt);
    rhythmBreak = outcome.rhythmBreak;
    if (!outcome.began) continue;
    saveEngineState(change, "untoldBreak", breakNotice(rhythmBreak));
    const about = { conversationId: turn.conversationId || undefined, refs: [turn.id], facts: { causes } };
    change.audit({ type: "alert", action: "rhythm.broken", actor: "system", ...about });
    const summary = `Rhythm break: ${describeBurst(causes)}`;
    notify(change, {
      kind: "alert",
      title: "Background work now asks first",
      body: `There has been ${describeBurst(causes)}.`,
      href: "/console/s17",
    });
    log(turn, { subsystem: "subcore", event: "rhythm_break", summary, data: { causes } });
  }
  if (subcore) saveEngineState(change, "subcore", subcore);
  if (rhythmBreak && rhythmBreak !== stored.rhythmBreak) saveEngineState(change, "rhythmBreak", rhythmBreak);
}
