import type { Change } from "@/db/scope";
import { quoteCall } from "@/engine/budget/quote";
import { guide } from "@/engine/guidance/guide";
import { asAmended } from "@/engine/hooks/amend-history";
import { draftRound, routeRound } from "@/engine/turn/draft-round";
import { filesOf } from "@/engine/turn/entry";
import { placeHold } from "@/lib/budget/place-hold";
import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";
import { viewOf } from "./wire-turn";

/**
 * Reserves a turn's first call in the change that accepts its message, and throws if the budget cannot cover it.
 * There is no `advance` when that call cannot be known yet, or has to wait: the turn then reserves it for itself.
 */
export async function reserveAhead(
  change: Change,
  lease: Lease,
  material: TurnMaterial,
): Promise<Pick<TurnMaterial, "advance" | "guidance">> {
  const { history, brief } = material;
  const hasFiles = filesOf(history).length > 0 || brief.project?.files.length;
  if (hasFiles || material.hooks) return {};

  const view = { ...viewOf(lease, material), journal: { parts: [] }, budget: () => material.budget };
  // What a hook took out of earlier messages stays out, though the hook is gone.
  const unguided = asAmended(view);
  const guidance = guide(unguided);
  const turn = { ...unguided, journal: { parts: [guidance] } };
  const [model] = routeRound(turn).chain;
  const draft = draftRound(turn, model, new Map());
  if (draft.toSummarise > 0 || !draft.fits) return { guidance };

  const { conversationId } = lease;
  const claim = { ...quoteCall(model, { ...draft, conversationId }), cause: turn.cause, conversationId };
  const reservation = await placeHold(change, claim, lease.id, material);
  if ("hold" in reservation) return { guidance, advance: reservation.hold };
  if (reservation.passing) return { guidance };
  throw reservation.refusal;
}
