import { isReport } from "@/engine/brain/parts";
import { callModel, type ModelResult } from "@/engine/model/model-door";
import { openProofreader } from "@/engine/research/proofread";
import { cleanText } from "@/engine/text/clean-text";
import { draftRound } from "@/engine/turn/draft-round";
import { isRoundPart, isToolPart, type RoundPart, textOf } from "@/engine/turn/entry";
import { holdBack, keepOpen, release, withText } from "@/engine/turn/hold-back";
import { readPromptFiles } from "@/engine/turn/prompt-files";
import { addPart, giveNotice, type Turn } from "@/engine/turn/turn";
import { psiModeOf } from "./psi";
import { REVIEW_REQUEST, readReview } from "./read-review";

type Review = { text: string } | { problem: string };

const PROBLEMS: Record<ModelResult["outcome"], string> = {
  stopped: "it was stopped",
  refused: "a spending limit or the emergency stop forbade the check",
  failed: "the model failed during the check",
  done: "the model gave no clear verdict",
};

/** The round's own prompt and tools go first, so the provider's cache serves nearly all of this call. */
async function review<Context>(turn: Turn<Context>, round: RoundPart, draft: string): Promise<Review> {
  const model = turn.models.find(({ slot }) => slot === round.slot);
  if (!model || round.state !== "done") return { problem: "it was cut short" };
  const fitted = draftRound(turn, model, await readPromptFiles(turn, model));
  if (!fitted.fits || fitted.clipped) return { problem: "it is too long for the model to read back" };

  let reply = "";
  const startedAt = turn.clock.now();
  const retried = `${model.name} was asked again to check its answer.`;
  const result = await callModel(
    model,
    {
      cause: "check",
      conversationId: turn.conversationId,
      prompt: [...fitted.prompt, { role: "user", content: [{ type: "text", text: REVIEW_REQUEST }] }],
      tools: fitted.tools,
      wordsOnly: true,
      maxOutputTokens: fitted.maxOutputTokens,
      signal: turn.signal,
      hear(part) {
        if (part.type === "text-delta") reply += part.delta;
      },
      onRetry: () => giveNotice(turn, { level: "hmmm", code: "retried", text: retried }),
    },
    turn,
  );
  const timed = { startedAt, endedAt: turn.clock.now() };
  addPart(turn, { type: "charge", cause: "check", model: model.id, metered: result.metered, ...timed });
  const whole = result.outcome === "done" && result.finishReason.unified !== "length";
  const text = whole ? readReview(cleanText(reply), draft) : undefined;
  return text === undefined ? { problem: PROBLEMS[result.outcome] } : { text };
}

/**
 * Runs one round. In reflective mode nobody hears an answer until the model has checked it once. Whatever
 * goes wrong with the check, the draft is sent, and says that it is unchecked.
 */
export async function withCheck<Context>(
  turn: Turn<Context>,
  generate: (turn: Turn<Context>) => Promise<void>,
): Promise<void> {
  if (turn.parent || psiModeOf(turn.settings) !== "reflective") return generate(turn);
  const { journal } = turn;
  const { holding, held } = holdBack(journal);
  const unheard = { ...turn, journal: holding };
  await generate(unheard);
  const parts = held();
  if (!parts) return;
  const from = journal.parts.length;
  const draft = textOf(parts.slice(from));
  if (!draft.trim() || parts.slice(from).some(isToolPart)) return release(journal, parts);

  keepOpen(journal, parts);
  const at = parts.findLastIndex(isRoundPart);
  const round = parts[at] as RoundPart;
  const reviewed = await review(unheard, round, draft);
  if ("problem" in reviewed) {
    if (turn.signal.aborted) parts[at] = { ...round, state: "stopped" };
    addPart(unheard, { type: "check", outcome: "unchecked" });
    const text = `This answer was not checked: ${reviewed.problem}.`;
    giveNotice(unheard, { level: "hmmm", code: "unchecked", text });
  } else if (reviewed.text === draft) addPart(unheard, { type: "check", outcome: "kept" });
  else {
    const revision = isReport(parts)
      ? (await openProofreader(unheard)).correct(reviewed.text)
      : reviewed.text;
    parts.push(...withText(parts.splice(from), revision));
    // A hook sees only the revision, so the draft could hold words that the hook is there to take out.
    addPart(unheard, { type: "check", outcome: "revised", draft: turn.hooks ? undefined : draft });
    const text = "The agent checked its first draft, and corrected it.";
    giveNotice(unheard, { level: "hmmm", code: "revised", text });
  }
  release(journal, parts);
}
