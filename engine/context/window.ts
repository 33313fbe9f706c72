import type { Model } from "@/engine/model/model";
import { type AnswerPart, type Entry, isRoundPart, type RoundPart } from "@/engine/turn/entry";

export const UNKNOWN_WINDOW = 8192;
/** One odd refusal must not starve the rest of a conversation. */
const LOWEST_LASTING_CEILING = 2500;
const LARGEST_CORRECTION = 2;

export const windowOf = (model: Pick<Model, "contextWindow">) => model.contextWindow ?? UNKNOWN_WINDOW;

export function outputLimit(model: Pick<Model, "contextWindow">, setting: number): number {
  return Math.min(setting, Math.floor(windowOf(model) / 4));
}

export function usableTokens(model: Pick<Model, "contextWindow">, outputTokens: number): number {
  const input = windowOf(model) - outputTokens;
  return input - Math.min(20_000, Math.floor(input / 10));
}

export function lastRoundOn(model: Model, parts: readonly AnswerPart[]): RoundPart | undefined {
  return parts
    .filter(isRoundPart)
    .findLast((round) => round.slot === model.slot && round.model === model.id && round.context);
}

export function lastRoundIn(history: readonly Entry[], model: Model): RoundPart | undefined {
  for (let at = history.length - 1; at >= 0; at--) {
    const entry = history[at];
    const round = entry?.role === "assistant" ? lastRoundOn(model, entry.parts) : undefined;
    if (round) return round;
  }
  return undefined;
}

/**
 * How large a prompt's estimate may be, going by what this conversation has shown of the model: less if the
 * provider counted more than a0p did, and no more than `ceiling` if it refused a prompt as too long.
 */
export function learnRoom(
  model: Model,
  usable: number,
  history: readonly Entry[],
  parts: readonly AnswerPart[],
) {
  const own = lastRoundOn(model, parts);
  const { context, metered } = own ?? lastRoundIn(history, model) ?? {};
  if (context?.window !== windowOf(model)) return { tokens: usable };

  // In a short prompt the provider's preamble would pass for a miscount.
  const telling = metered && !metered.estimated && context.estimate > usable / 4;
  const correction = telling
    ? Math.min(Math.max(metered.usage.input / context.estimate, 1), LARGEST_CORRECTION)
    : 1;
  const ceiling =
    context.ceiling && (own ? context.ceiling : Math.max(context.ceiling, LOWEST_LASTING_CEILING));
  const forThisTurn = parts
    .filter(isRoundPart)
    .flatMap((round) => (round.slot === model.slot && round.context?.turnCeiling) || []);
  return { tokens: Math.min(Math.floor(usable / correction), ceiling ?? usable, ...forThisTurn), ceiling };
}
