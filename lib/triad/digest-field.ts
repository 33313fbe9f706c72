import { saveEngineState } from "@/db/stores/engine-state";
import { guidanceOf } from "@/engine/guidance/guidance";
import { rounded } from "@/engine/numbers";
import { EMPTY_FIELD, type Field, failedAfter, withPass } from "@/engine/tensor/field";
import { ENERGY_LIMIT, passThrough, type Request } from "@/engine/tensor/pass";
import { routesOf } from "@/engine/tensor/routes";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Batch } from "@/lib/digest/digester";

const UNSTABLE = `A request took the working tensor's energy to ${ENERGY_LIMIT} or more, so its field was not kept.`;

/** Passes each turn's request through the working tensors. `biasOf` is what memory adds to its start. */
export function digestField(
  { change, turns, log }: Batch,
  stored: Field | undefined,
  biasOf?: (turn: FinishedTurn) => Request["bias"],
): void {
  let field = stored ?? EMPTY_FIELD;
  for (const turn of turns) {
    const [routes, failed] = [
      routesOf(guidanceOf(turn.parts)?.choices),
      failedAfter(field.failed, turn.parts),
    ];
    const pass = passThrough({ text: turn.request, routes, failed, bias: biasOf?.(turn) });
    const { energy, used_context, stable } = pass;
    field = stable ? withPass({ ...field, failed }, pass, routes, turn.endedAt) : { ...field, failed };
    log(turn, {
      subsystem: "tensors",
      event: stable ? "pass" : "hmmm",
      summary: stable ? `Energy ${rounded(energy.total)} on ${routes.pcna} and ${routes.ptca}` : UNSTABLE,
      data: { routes, energy, failed, used_context },
    });
    if (stable) continue;
    const about = { conversationId: turn.conversationId, refs: [turn.id], content: UNSTABLE };
    change.audit({
      type: "alert",
      action: "hmmm",
      actor: "system",
      facts: { code: "unstable_tensor" },
      ...about,
    });
  }
  saveEngineState(change, "field", field);
  // Turns need these before their first token, and the field is too large for them to read.
  if (field.failed.length > 0 || stored?.failed.length)
    saveEngineState(change, "failedChannels", field.failed);
}
