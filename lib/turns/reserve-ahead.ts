import { setImmediate } from "node:timers/promises";
import type { Change } from "@/db/scope";
import { quoteCall } from "@/engine/budget/quote";
import { requestOf } from "@/engine/guidance/at-hand";
import { guide, guideChoices } from "@/engine/guidance/guide";
import { asAmended } from "@/engine/hooks/amend-history";
import { surroundingsOf } from "@/engine/skills/domains";
import { draftRound, routeRound, type TurnView } from "@/engine/turn/draft-round";
import { filesOf } from "@/engine/turn/entry";
import { placeHold } from "@/lib/budget/place-hold";
import { recallsByMeaning } from "@/lib/search/recall";
import type { ToolContext } from "@/lib/tools/context";
import { lookUp } from "./look-up";
import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";
import { viewOf } from "./wire-turn";

async function reserveFirstCall(change: Change, turn: TurnView<ToolContext>, material: TurnMaterial) {
  const [model] = routeRound(turn).chain;
  const draft = draftRound(turn, model, new Map());
  if (draft.toSummarise > 0 || !draft.fits) return undefined;

  const { conversationId, cause } = turn;
  const claim = { ...quoteCall(model, { ...draft, conversationId }), cause, conversationId };
  const reservation = await placeHold(change, claim, turn.id, material);
  if ("hold" in reservation) return reservation.hold;
  if (reservation.passing) return undefined;
  throw reservation.refusal;
}

/**
 * Reserves a turn's first call in the change that accepts its message, and throws if the budget cannot cover it.
 * There is no `advance` when that call cannot be known yet, or has to wait: the turn then reserves it for itself.
 */
export async function reserveAhead(
  change: Change,
  lease: Lease,
  material: TurnMaterial,
): Promise<Pick<TurnMaterial, "resolution" | "advance" | "guidance" | "atHand">> {
  const known = viewOf(lease, material);
  const { history, brief, settings, resolution } = known;
  const hasFiles = filesOf(history).length > 0 || brief.project?.files.length;
  if (hasFiles || material.hooks || recallsByMeaning(settings) || known.presetId !== undefined)
    return { resolution };

  const atHand = await lookUp(change, {
    ...known,
    request: requestOf(history),
    surroundings: surroundingsOf(known),
  });
  const view = {
    ...known,
    lookup: { found: atHand, find: async () => atHand },
    journal: { parts: [] },
    budget: () => material.budget,
  };
  // What a hook took out of earlier messages stays out, though the hook is gone.
  const turn = asAmended(view);
  const chosen = guideChoices(turn);
  const advance = await reserveFirstCall(change, { ...turn, journal: { parts: [chosen] } }, material);

  // The conversation is read while the commit goes to disk. The rare turn that gets a directive reserves again, for that.
  const guidance = setImmediate().then(() => guide(turn, chosen));
  // If the commit fails, nobody asks for it.
  guidance.catch(() => {});
  return { resolution, advance, guidance, atHand };
}
