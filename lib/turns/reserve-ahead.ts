import type { Change } from "@/db/scope";
import type { Hold } from "@/engine/budget/ledger";
import { quoteCall } from "@/engine/budget/quote";
import { draftRound, routeRound } from "@/engine/turn/draft-round";
import { filesOf } from "@/engine/turn/entry";
import { placeHold } from "@/lib/budget/place-hold";
import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";
import { viewOf } from "./wire-turn";

/**
 * Reserves a turn's first call in the change that accepts its message, and throws if the budget cannot cover it.
 * Undefined when that call cannot be known yet, or has to wait: the turn then reserves it for itself.
 */
export async function reserveAhead(
  change: Change,
  lease: Lease,
  material: TurnMaterial,
): Promise<Hold | undefined> {
  const { history, brief } = material;
  const hasFiles = filesOf(history).length > 0 || brief.project?.files.length;
  if (hasFiles || material.hooks) return undefined;

  const turn = { ...viewOf(lease, material), journal: { parts: [] }, budget: () => material.budget };
  const [model] = routeRound(turn).chain;
  const draft = draftRound(turn, model, new Map());
  if (draft.toSummarise > 0 || !draft.fits) return undefined;

  const { conversationId } = lease;
  const claim = { ...quoteCall(model, { ...draft, conversationId }), cause: turn.cause, conversationId };
  const reservation = await placeHold(change, claim, lease.id, material);
  if ("hold" in reservation) return reservation.hold;
  if (reservation.passing) return undefined;
  throw reservation.refusal;
}
