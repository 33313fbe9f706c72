import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import type { Entry, FilePart, Summary } from "@/engine/turn/entry";
import { type BlockReader, sizeOf, toExchanges } from "./blocks";
import { estimateTokens } from "./estimate-tokens";
import { type FittedHistory, fitHistory } from "./fit-history";
import { measurePrompt } from "./measure-prompt";
import { openingMessages } from "./opening";

const LONGEST_SUMMARY = 2000;
const SHORTEST_SUMMARY = 200;

interface Material {
  system: string;
  tools: LanguageModelV3FunctionTool[];
  projectFiles: readonly FilePart[];
  summary: Summary | undefined;
  /** Those after the summary, oldest first, ending with the answer in progress. */
  entries: readonly Entry[];
  reader: BlockReader;
  usableTokens: number;
}

export interface Assembled extends Omit<FittedHistory, "exchanges"> {
  prompt: LanguageModelV3Message[];
  /** The estimate of the prompt and its tools. It passes `usableTokens` only if nothing more can be taken out. */
  tokens: number;
  /** Of the instructions, the standing rules and the tools, which are never shortened. */
  fixedTokens: number;
  /** How long a summary for this prompt should be. */
  summaryTokens: number;
}

export function assemblePrompt(material: Material): Assembled {
  const { system, tools, summary, entries, reader, usableTokens } = material;
  const head: LanguageModelV3Message = { role: "system", content: system };
  const fixedTokens = measurePrompt([head], tools).tokens;
  const free = usableTokens - fixedTokens;
  const opening = openingMessages(material, free, reader);
  const summaryTokens = Math.max(Math.min(Math.floor(free / 6), LONGEST_SUMMARY), SHORTEST_SUMMARY);

  const openingTokens = measurePrompt(opening).tokens;
  const { exchanges, ...fitted } = fitHistory(toExchanges(entries, reader), {
    room: free - openingTokens,
    // A new summary takes the old one's place, and needs room only for what it adds.
    summaryTokens: Math.max(summaryTokens - estimateTokens(summary?.text ?? ""), 0),
    reader,
  });
  const prompt = [head, ...opening];
  for (const exchange of exchanges) for (const { messages } of exchange) prompt.push(...messages);
  return {
    ...fitted,
    prompt,
    tokens: fixedTokens + openingTokens + sizeOf(exchanges),
    fixedTokens,
    summaryTokens,
  };
}
