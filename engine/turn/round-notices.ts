import { lastRoundIn, lastRoundOn, UNKNOWN_WINDOW } from "@/engine/context/window";
import type { Model } from "@/engine/model/model";
import { NO_TOKENS } from "@/engine/model/usage";
import type { Route } from "@/engine/router/route-call";
import type { Draft } from "./draft-round";
import { giveNotice, type Turn } from "./turn";

/** Says once in a conversation what a0p does not know of a model. */
function flagUnknowns<Context>(turn: Turn<Context>, model: Model): void {
  if (lastRoundOn(model, turn.journal.parts) ?? lastRoundIn(turn.history, model)) return;
  const flag = (code: string, text: string) =>
    giveNotice(turn, { level: "hmmm", code, text: `a0p does not know ${text} under Account → Models.` });
  if (!model.contextWindow)
    flag("window_unknown", `the window of ${model.name}, and assumes ${UNKNOWN_WINDOW} tokens. Set it`);
  if (model.costOf(NO_TOKENS) === null)
    flag(
      "price_unknown",
      `the price of ${model.name}, and holds it to a monthly number of tokens instead. Set a price`,
    );
}

/** Everything about a round's model and prompt that is not what the user would assume. */
export function announceRound<Context>(
  turn: Turn<Context>,
  { chain: [model], notices }: Route,
  draft: Draft,
): void {
  const saidBefore = (text: string) =>
    turn.history.some(({ parts }) => parts.some((part) => part.type === "notice" && part.text === text));
  for (const notice of notices)
    if (notice.code !== "budget_low" || !saidBefore(notice.text)) giveNotice(turn, notice);
  flagUnknowns(turn, model);

  const hmmm = (code: string, text: string) => giveNotice(turn, { level: "hmmm", code, text });
  const pruned =
    "Older tool output is no longer shown to the model, to make room. It can ask for any of it again.";
  if (draft.prunedTokens > 0 && !saidBefore(pruned)) hmmm("context_pruned", pruned);
  if ((draft.leftOut > 0 && !draft.tooDear) || turn.hasEarlier)
    hmmm(
      "context_trimmed",
      `Some earlier messages do not fit ${model.name}, and were left out of this answer.`,
    );
  if (draft.withoutMemory)
    hmmm("memory_left_out", `${model.name} had no room for memory and skills, so it was not sent them.`);
  if (draft.stagesClipped)
    hmmm(
      "context_clipped",
      `${model.name} had no room for all of the earlier steps' work, so it was shortened.`,
    );
  if (draft.clipped)
    hmmm(
      "context_clipped",
      `This turn is too long for ${model.name} to read at once, so its longest parts were shortened.`,
    );
}
