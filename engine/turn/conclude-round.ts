import type { LanguageModelV3FinishReason } from "@ai-sdk/provider";
import { LIMIT_NAMES } from "@/engine/budget/explain-limit";
import { describeFailure, explainFailure } from "@/engine/model/classify-failure";
import type { Model } from "@/engine/model/model";
import type { ModelResult } from "@/engine/model/model-door";
import { cleanText } from "@/engine/text/clean-text";
import { type Draft, halfOf } from "./draft-round";
import { isRoundPart, type RoundPart } from "./entry";
import { FILES_REFUSED } from "./prompt-files";
import { giveNotice, hasNotice, type Turn } from "./turn";

const MOST_OVERFLOWS = 3;

/** A round as it was sent. */
export interface Sent {
  /** Its place in the answer. */
  at: number;
  /** Its model, and those that may stand in for it. */
  chain: readonly [Model, ...Model[]];
  draft: Draft;
  hadMedia: boolean;
  /** Whether a prompt that is held to this many tokens would be a smaller one. */
  shrinksTo(ceiling: number): boolean;
}

type Ending = Pick<RoundPart, "state" | "gaveWay"> & { ceiling?: number };

function emptyAnswer(modelName: string, { unified, raw }: LanguageModelV3FinishReason): string {
  if (unified === "content-filter")
    return `${modelName} blocked this under its content rules. Try other words.`;
  if (unified === "length") {
    return `${modelName} used up its output limit before it answered. Raise "Longest answer" under Account → Agent settings.`;
  }
  return `${modelName} sent an empty answer (${raw ?? unified}). Try again, or pick another model.`;
}

function say<Context>(turn: Turn<Context>, level: "hmmm" | "error", code: string, text: string): void {
  giveNotice(turn, { level, code, text: cleanText(turn.redact(text)) });
}

export function failRound<Context>(turn: Turn<Context>, code: string, text: string): Ending {
  say(turn, "error", code, text);
  return { state: "failed" };
}

/** Before a word has been said, another round can take this one's place: smaller, without files, or elsewhere. */
function afterFailure<Context>(
  turn: Turn<Context>,
  { chain: [model, next], draft, hadMedia, shrinksTo }: Sent,
  { failure, spoke }: Extract<ModelResult, { outcome: "failed" }>,
): Ending {
  const { kind } = failure;
  if (spoke) return failRound(turn, kind, explainFailure(model.name, failure));

  const overflows = turn.journal.parts.filter(
    (part) => isRoundPart(part) && part.gaveWay === "overflow",
  ).length;
  const ceiling = halfOf(draft);
  if (kind === "context_overflow" && overflows < (hadMedia ? 1 : MOST_OVERFLOWS) && shrinksTo(ceiling)) {
    const text = `${model.name} found the conversation too long, so it was sent less. Check its window under Account → Models.`;
    say(turn, "hmmm", "context_shrunk", text);
    return { state: "interrupted", gaveWay: "overflow", ceiling };
  }
  // Otherwise one picture would make every later turn fail on a model that cannot see.
  if (hadMedia && (kind === "permanent" || kind === "context_overflow")) {
    const text = `${model.name} refused the request with its attachments, so it is told only their names.`;
    say(turn, "hmmm", FILES_REFUSED, text);
    return { state: "interrupted" };
  }
  if (!next) return failRound(turn, kind, explainFailure(model.name, failure));
  say(
    turn,
    "hmmm",
    "fallback",
    `${describeFailure(model.name, failure)}, so ${next.name} was asked instead.`,
  );
  return { state: "interrupted", gaveWay: "fallback" };
}

/** Says what went wrong, if anything, and returns how the round ends. */
export function concludeRound<Context>(turn: Turn<Context>, sent: Sent, result: ModelResult): Ending {
  if (result.outcome === "stopped") return { state: "stopped" };
  if (result.outcome === "refused") return failRound(turn, result.refusal.code, result.refusal.message);
  if (result.outcome === "failed") return afterFailure(turn, sent, result);

  const [{ name }] = sent.chain;
  const { finishReason, shortenedBy, shortenedTo } = result;
  const ranOut = finishReason.unified === "length";
  const [round, ...said] = turn.journal.parts.slice(sent.at);
  const written = said.some((part) => part.type === "tool" || (part.type === "text" && part.text.trim()));
  // A limit for one turn or run lowers the output limit as a matter of course, so it is mentioned only when it bit.
  if (shortenedBy && (ranOut || (shortenedBy !== "turn" && shortenedBy !== "run"))) {
    const text = `Little is left of ${LIMIT_NAMES[shortenedBy]}, so this answer was held to ${shortenedTo} tokens.`;
    if (ranOut && !written)
      return failRound(turn, "over_budget", `${text} That was too few for ${name} to answer.`);
    if (!hasNotice(turn, "answer_shortened")) say(turn, "hmmm", "answer_shortened", text);
  }
  const wordsOnly = round?.type === "round" && round.wordsOnly;
  if (!written && !wordsOnly) return failRound(turn, "empty_answer", emptyAnswer(name, finishReason));
  if (finishReason.unified === "content-filter")
    say(turn, "hmmm", "filtered", `${name} cut this short under its content rules.`);
  return { state: ranOut ? "too-long" : "done" };
}
