import type { LanguageModelV3FinishReason, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { assemblePrompt, outputLimit, UNKNOWN_WINDOW, usableTokens } from "@/engine/context/assemble-prompt";
import { systemPrompt } from "@/engine/context/instructions";
import { explainFailure } from "@/engine/model/classify-failure";
import { callModel, type ModelResult } from "@/engine/model/model-door";
import { cleanText } from "@/engine/text/clean-text";
import { declareTools } from "@/engine/tools/declare-tools";
import { type RoundPart, toolCallsOf } from "./entry";
import { FILES_REFUSED, readPromptFiles } from "./prompt-files";
import { transcribe } from "./transcribe";
import { addPart, entriesOf, giveNotice, type Turn } from "./turn";

const ANSWER_NOW =
  "\n\n[a0p: no more tool calls in this turn. Answer now, in words: what is done, and what is left to do.]";

function askForWords(prompt: LanguageModelV3Prompt): void {
  const last = prompt.at(-1);
  const result = last?.role === "tool" ? last.content.at(-1) : undefined;
  if (
    result?.type === "tool-result" &&
    (result.output.type === "text" || result.output.type === "error-text")
  ) {
    result.output.value += ANSWER_NOW;
  }
}

function trimmedNotice({ model }: Pick<Turn, "model">): string {
  const unknown = ` a0p does not know its window and assumes ${UNKNOWN_WINDOW} tokens; set it under Account → Models.`;
  return `The start of this conversation no longer fits ${model.name}, and was left out.${model.contextWindow ? "" : unknown}`;
}

function emptyAnswer(modelName: string, { unified, raw }: LanguageModelV3FinishReason): string {
  if (unified === "content-filter")
    return `${modelName} blocked this under its content rules. Try other words.`;
  if (unified === "length") {
    return `${modelName} used up its output limit before it answered. Raise "Longest answer" under Account → Agent.`;
  }
  return `${modelName} sent an empty answer (${raw ?? unified}). Try again, or pick another model.`;
}

/** Says what went wrong, if anything, and returns the state that the round ends in. */
function conclude<Context>(
  turn: Turn<Context>,
  at: number,
  result: ModelResult,
  hadMedia: boolean,
): RoundPart["state"] {
  const { model, journal } = turn;
  const fail = (code: string, text: string) => {
    giveNotice(turn, { level: "error", code, text: cleanText(turn.redact(text)) });
    return "failed" as const;
  };
  const written = journal.parts
    .slice(at)
    .some((part) => part.type === "tool" || (part.type === "text" && part.text.trim()));

  if (result.outcome === "stopped") return "stopped";
  if (result.outcome === "refused") return fail(result.refusal.code, result.refusal.message);
  if (result.outcome === "failed") {
    const { kind } = result.failure;
    // Otherwise one picture would make every later turn fail on a model that cannot see.
    if (hadMedia && !written && (kind === "permanent" || kind === "context_overflow")) {
      const text = `${model.name} refused the request with its attachments, so it is told only their names.`;
      giveNotice(turn, { level: "hmmm", code: FILES_REFUSED, text });
      return "interrupted";
    }
    return fail(kind, explainFailure(model.name, result.failure));
  }
  const round = journal.parts[at] as RoundPart;
  if (!written && !round.wordsOnly) return fail("empty_answer", emptyAnswer(model.name, result.finishReason));
  if (result.finishReason.unified === "content-filter") {
    giveNotice(turn, {
      level: "hmmm",
      code: "filtered",
      text: `${model.name} cut this short under its content rules.`,
    });
  }
  return result.finishReason.unified === "length" ? "too-long" : "done";
}

/** One round: assembles the prompt, calls the model, and writes what it says into the answer. */
export async function generate<Context>(turn: Turn<Context>, wordsOnly: boolean): Promise<void> {
  const { model, journal, conversationId, signal } = turn;
  const entries = entriesOf(turn);
  const tools = declareTools(turn.tools, toolCallsOf(entries));
  const maxOutputTokens = outputLimit(model, turn.settings.answerTokens);
  const files = await readPromptFiles(turn);
  const { prompt, trimmed } = assemblePrompt({
    system: systemPrompt(turn.brief, turn.clock.today()),
    tools,
    entries,
    reader: { model, files },
    usableTokens: usableTokens(model, maxOutputTokens),
  });
  if (trimmed || turn.hasEarlier)
    giveNotice(turn, { level: "hmmm", code: "context_trimmed", text: trimmedNotice(turn) });
  if (wordsOnly) askForWords(prompt);

  const round: RoundPart = {
    type: "round",
    slot: model.slot,
    provider: model.provider,
    model: model.id,
    state: "open",
    startedAt: turn.clock.now(),
  };
  if (wordsOnly) round.wordsOnly = true;
  const at = addPart(turn, round);
  const onRetry = () =>
    giveNotice(turn, {
      level: "hmmm",
      code: "retried",
      text: `${model.name} did not answer at first, and was asked again.`,
    });
  const result = await callModel(
    model,
    {
      cause: turn.cause,
      conversationId,
      prompt,
      tools,
      wordsOnly,
      maxOutputTokens,
      signal,
      hear: transcribe(turn, wordsOnly),
      onRetry,
    },
    turn,
  );
  const hadMedia = [...files.values()].some((content) => typeof content !== "string");
  const state = conclude(turn, at, result, hadMedia);
  journal.emit({
    type: "put",
    at,
    part: { ...round, state, metered: result.metered, endedAt: turn.clock.now() },
  });
}
