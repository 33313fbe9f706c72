import { fitsShortLimit, shortLimit } from "@/engine/budget/short-limit";
import { opensExchange } from "@/engine/context/blocks";
import { measurePrompt } from "@/engine/context/measure-prompt";
import { summaryPrompt } from "@/engine/context/summary-prompt";
import { learnRoom, outputLimit, usableTokens } from "@/engine/context/window";
import type { Model } from "@/engine/model/model";
import { callModel, type ModelResult } from "@/engine/model/model-door";
import { cleanText } from "@/engine/text/clean-text";
import { withoutThinking } from "@/engine/text/without-thinking";
import { type Draft, routeOf, unsummarised } from "./draft-round";
import type { Entry } from "./entry";
import { addPart, audit, giveNotice, hasNotice, type Turn } from "./turn";

/** A backlog, as after a move to a much smaller model, is worked off over several turns. */
const CALLS_IN_A_TURN = 8;
/** Room for a model that thinks first. */
const OUTPUT_TOKENS = 6000;
/** What one call may reserve and all may cost, so that some of a turn's or day's limit is left for the answer. */
const SHARE_OF_LIMIT = { call: 0.5, all: 0.25 };
const SMALLEST_PROMPT = 1000;
const FAILED = "summary_failed";

/** The entries of the oldest `count` exchanges. */
function oldestExchanges(entries: readonly Entry[], count: number): Entry[] {
  const starts = entries.flatMap((entry, at) => (opensExchange(entry, at) ? at : []));
  return entries.slice(0, starts[count]);
}

function problemWith(result: ModelResult, text: string): string | undefined {
  if (result.outcome === "failed") return result.failure.detail;
  if (result.outcome === "refused") return "the budget does not cover it";
  if (result.outcome === "stopped") return "it was stopped";
  // The end of a summary holds the newest events, so half of one is not kept.
  if (result.finishReason.unified !== "stop" && result.finishReason.unified !== "other")
    return "it was cut short";
  return text ? undefined : "it was empty";
}

/**
 * One call, which covers as many of the entries as the model can read. Gives what went wrong, if anything, and
 * the ceiling to try next if that was the prompt's length.
 */
async function writeSummary<Context>(
  turn: Turn<Context>,
  model: Model,
  entries: Entry[],
  summaryTokens: number,
  ceiling: number,
): Promise<{ problem?: string; ceiling?: number }> {
  const maxOutputTokens = outputLimit(model, OUTPUT_TOKENS);
  const room = learnRoom(model, usableTokens(model, maxOutputTokens), turn.history, turn.journal.parts);
  const askWithin = (tokens: number): ReturnType<typeof summaryPrompt> => {
    const asked = summaryPrompt({
      earlier: turn.summarised.latest,
      entries,
      usableTokens: tokens,
      summaryTokens: Math.min(summaryTokens, maxOutputTokens / 2),
    });
    const tooDear =
      asked && !fitsShortLimit(turn.budget(), model, { ...asked, maxOutputTokens }, SHARE_OF_LIMIT.call);
    return tooDear && tokens / 2 >= SMALLEST_PROMPT ? askWithin(tokens / 2) : asked;
  };
  const asked = askWithin(Math.min(room.tokens, ceiling));
  if (!asked) return { problem: "those messages have no answers" };

  let reply = "";
  const { conversationId, signal } = turn;
  const startedAt = turn.clock.now();
  const result = await callModel(
    model,
    {
      cause: "summary",
      conversationId,
      prompt: asked.prompt,
      maxOutputTokens,
      signal,
      hear(part) {
        if (part.type === "text-delta") reply += part.delta;
      },
      onRetry: () =>
        giveNotice(turn, {
          level: "hmmm",
          code: "retried",
          text: `${model.name} was asked again for a summary.`,
        }),
    },
    turn,
  );
  const timed = { startedAt, endedAt: turn.clock.now() };
  addPart(turn, { type: "charge", cause: "summary", model: model.id, metered: result.metered, ...timed });
  const text = withoutThinking(cleanText(turn.redact(reply)));
  const problem = problemWith(result, text);
  if (problem) {
    const tooLong = result.outcome === "failed" && result.failure.kind === "context_overflow";
    const half = measurePrompt(asked.prompt).tokens / 2;
    return {
      problem: cleanText(turn.redact(problem)),
      ceiling: tooLong && half >= SMALLEST_PROMPT ? half : undefined,
    };
  }

  const summary = { ...asked.covers, text };
  turn.summarised.latest = summary;
  turn.journal.record({ kind: "summary", summary });
  audit(turn, {
    type: "snapshot",
    action: "summary.written",
    actor: "agent",
    refs: [summary.throughId],
    content: { text },
  });
  return {};
}

function mayCallAgain<Context>(turn: Turn<Context>): boolean {
  const costs = turn.journal.parts.flatMap((part) =>
    part.type === "charge" && part.cause === "summary" ? (part.metered.costMicros ?? 0) : [],
  );
  const limit = shortLimit(turn.budget())?.most ?? Number.POSITIVE_INFINITY;
  const spent = costs.reduce((sum, cost) => sum + cost, 0);
  return costs.length < CALLS_IN_A_TURN && spent <= limit * SHARE_OF_LIMIT.all;
}

/** Puts a summary in the place of the oldest exchanges. A failure stores nothing, and the next turn tries again. */
export async function summarise<Context>(
  turn: Turn<Context>,
  { toSummarise, summaryTokens }: Draft,
): Promise<void> {
  if (turn.cause !== "chat" || hasNotice(turn, FAILED)) return;
  const wanted = oldestExchanges(unsummarised(turn), toSummarise);
  const left = () => wanted.slice(wanted.findIndex(({ id }) => id === turn.summarised.latest?.throughId) + 1);
  const hmmm = (code: string, text: string) => giveNotice(turn, { level: "hmmm", code, text });
  const { chain, notices } = routeOf(turn, "utility");
  const models = [...chain];
  const ceilings = new Map<Model, number>();

  while (models[0] && left().some(({ role }) => role === "assistant") && mayCallAgain(turn)) {
    const [model, next] = models;
    for (const notice of notices) if (notice.code !== "budget_low") giveNotice(turn, notice);
    const most = ceilings.get(model) ?? Number.POSITIVE_INFINITY;
    const { problem, ceiling } = await writeSummary(turn, model, left(), summaryTokens, most);
    if (turn.signal.aborted) return;
    if (ceiling) {
      ceilings.set(model, ceiling);
      hmmm(
        "context_shrunk",
        `${model.name} was given less to summarise at once. Check its window under Account → Models.`,
      );
      continue;
    }
    if (!problem) {
      hmmm(
        "summarised",
        "The start of this conversation was summarised to make room. Pinned rules stay word for word.",
      );
      continue;
    }
    const failed = `${model.name} could not summarise the start of this conversation (${problem.replace(/\.$/, "")}).`;
    if (next) hmmm("fallback", `${failed} ${next.name} was asked instead.`);
    else hmmm(FAILED, `${failed} Nothing is lost, and the next turn tries again.`);
    models.shift();
  }
}
