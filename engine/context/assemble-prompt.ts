import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import type { Model } from "@/engine/model/model";
import type { Entry } from "@/engine/turn/entry";
import { entryMessages, type Reader } from "./entry-messages";
import { estimatePrompt } from "./estimate-tokens";

export const UNKNOWN_WINDOW = 8192;

export function outputLimit(model: Model, setting: number): number {
  return Math.min(setting, Math.floor((model.contextWindow ?? UNKNOWN_WINDOW) / 4));
}

export function usableTokens(model: Model, outputTokens: number): number {
  const input = (model.contextWindow ?? UNKNOWN_WINDOW) - outputTokens;
  return input - Math.min(20_000, Math.floor(input / 10));
}

interface Material {
  system: string;
  tools: LanguageModelV3FunctionTool[];
  /** Oldest first, ending with the answer in progress. */
  entries: readonly Entry[];
  reader: Reader;
  usableTokens: number;
}

/** The newest exchanges that fit. The last one is always sent, and the provider has the last word on it. */
export function assemblePrompt({ system, tools, entries, reader, usableTokens }: Material) {
  const head: LanguageModelV3Message = { role: "system", content: system };
  let room = usableTokens - estimatePrompt([head], tools);
  const kept: LanguageModelV3Message[][] = [];
  let exchange: LanguageModelV3Message[] = [];
  for (const entry of entries.toReversed()) {
    exchange = [...entryMessages(entry, reader), ...exchange];
    if (entry.role !== "user") continue;
    room -= estimatePrompt(exchange);
    if (room < 0 && kept.length > 0) break;
    kept.unshift(exchange);
    exchange = [];
  }
  return { prompt: [head, ...kept.flat()], trimmed: exchange.length > 0 };
}
