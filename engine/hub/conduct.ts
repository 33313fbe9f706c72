import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import { type Metered, NOTHING_METERED } from "@/engine/model/usage";
import { withoutThinking } from "@/engine/text/without-thinking";
import { type Move, type Said, stagesOf } from "./moves";
import type { Plan } from "./plan";
import { promptFor } from "./prompt";
import type { HubCall, HubResult } from "./views";

export interface Outcome {
  /** With an `error`, what had been written. */
  text: string;
  error?: string;
  /** It ran into its output limit. */
  cutShort?: boolean;
  ms: number;
  metered: Metered;
}

/** The hub's one port. A call that fails has an `error`: to throw is to end the whole run. */
export type Ask = (call: HubCall, prompt: LanguageModelV3Prompt) => Promise<Outcome> | Outcome;

export const notMade = (error: string): Outcome => ({ text: "", error, ms: 0, metered: NOTHING_METERED });

const NOTHING_TO_READ = notMade("It was not asked, because no answer came for it to work on.");
const NO_WORDS = "The model answered with no words.";
const CUT_SHORT = "The answer ran into its length limit.";

function toResult(call: HubCall, outcome: Outcome, notices: string[]): HubResult {
  const text = withoutThinking(outcome.text);
  const error = outcome.error ?? (text ? undefined : NO_WORDS);
  return {
    ...call,
    ...(error ? { content: `[ERROR] ${error}`, error, partial: text || undefined } : { content: text }),
    notices: outcome.cutShort ? [...notices, CUT_SHORT] : notices,
    responseTimeMs: Math.round(outcome.ms),
    costMicros: outcome.metered.costMicros,
    estimated: outcome.metered.estimated,
  };
}

/** Runs a plan's pattern, and gives one result for each of its calls. The same answers lead to the same calls. */
export async function conduct(
  plan: Plan,
  ask: Ask,
  onResult?: (result: HubResult) => void,
): Promise<HubResult[]> {
  const results: HubResult[] = [];
  const said: Said[] = [];

  async function make(move: Move): Promise<HubResult> {
    const read = move.reads(said);
    const { prompt, notices = [] } = read ? promptFor(plan, move, read) : {};
    const result = toResult(move.call, prompt ? await ask(move.call, prompt) : NOTHING_TO_READ, notices);
    onResult?.(result);
    return result;
  }

  for (const stage of stagesOf(plan)) {
    for (const result of await Promise.all(stage.map(make))) {
      results.push(result);
      if (!result.error)
        said.push({ call: result, text: result.content, tokens: estimateTokens(result.content) });
    }
  }
  return results;
}
