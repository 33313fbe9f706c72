import { chooseForTurn } from "@/engine/bandit/choose-for-turn";
import { admit } from "@/engine/budget/admit";
import { type Quote, quoteCall, quoteFullWindow } from "@/engine/budget/quote";
import { watchBefore } from "@/engine/edcm/watch";
import { skillNotices } from "@/engine/skills/bring-skills";
import { draftRound, routeRound, type TurnView } from "@/engine/turn/draft-round";
import { addPart, giveNotice, type Writer } from "@/engine/turn/turn";
import { bring } from "./bring";
import type { GuidancePart } from "./guidance";

function wouldBeRefused<Context>(unguided: TurnView<Context>, guidance: GuidancePart): boolean {
  const turn = { ...unguided, journal: { parts: [...unguided.journal.parts, guidance] } };
  const [model] = routeRound(turn).chain;
  const isRefused = (quote: Quote) => {
    const admitted = admit(turn.budget(), quote);
    return "limit" in admitted && !admitted.passing;
  };
  // Most budgets cover any prompt, which spares a walk through the history.
  if (!isRefused(quoteFullWindow(model, turn.settings.answerTokens))) return false;
  const draft = draftRound(turn, model, new Map());
  return isRefused(quoteCall(model, { ...draft, conversationId: turn.conversationId }));
}

/** A refused call earns no reward, so the bandit would pick the same model for ever. If all are refused, the first pick stands. */
function withinBudget<Context>(turn: TurnView<Context>, first: GuidancePart): GuidancePart {
  const refused: string[] = [];
  for (let choices = first.choices; choices?.model; choices = chooseForTurn(turn, refused)) {
    const guidance = { ...first, choices };
    if (!wouldBeRefused(turn, guidance)) return guidance;
    refused.push(choices.model.name);
  }
  return first;
}

/** The half of the guidance that a reservation has to know. */
export const guideChoices = <Context>(turn: TurnView<Context>): GuidancePart =>
  withinBudget(turn, bring(turn, { type: "guidance", place: turn.place, choices: chooseForTurn(turn) }));

/** All that the engine does before the first token. It is pure, and has 2 ms. */
export function guide<Context>(turn: TurnView<Context>, chosen = guideChoices(turn)): GuidancePart {
  const { record: edcm, note } = turn.settings.edcmReadings ? watchBefore(turn) : {};
  return { ...chosen, edcm, note };
}

export function addGuidance(turn: Writer, guidance: GuidancePart): void {
  addPart(turn, guidance);
  for (const notice of guidance.skills ? skillNotices(guidance.skills) : []) giveNotice(turn, notice);
  if (guidance.untrusted) turn.journal.record({ kind: "marked" });
}
