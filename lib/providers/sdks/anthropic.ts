import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { isAside } from "@/engine/context/aside";
import { listOpenAiModels, type Provider } from "../provider";

const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

/**
 * Marks the instructions, the end, where the last request ended, and the last message that the next turn will share.
 * Anthropic looks for a cached prompt only 20 blocks back from a mark, and one round of many calls is longer than that.
 */
function withCacheMarks(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const lastRequest = prompt.findLastIndex(({ role }) => role === "assistant") - 1;
  const marked = [0, prompt.findIndex(isAside) - 1, lastRequest, prompt.length - 1];
  return prompt.map((message, index) =>
    marked.includes(index) ? { ...message, providerOptions: CACHE_UP_TO_HERE } : message,
  );
}

export const anthropic: Provider = {
  id: "anthropic",
  name: "Claude",
  defaultModel: "claude-sonnet-5-5",
  defaultBaseUrl: "https://api.anthropic.com/v1",
  keyPage: "https://console.anthropic.com/settings/keys",
  keyVariables: ["ANTHROPIC_API_KEY"],
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  pricedAs: "anthropic",
  usualWindow: 200_000,
  cacheWriteSurcharge: 0.25,
  readsPdf: true,
  createModel: async (connection, id) => (await import("@ai-sdk/anthropic")).createAnthropic(connection)(id),
  // Anthropic caches only up to a mark, and charges for writing it, so one-off calls (no tools) get none.
  adaptCall: (options) => (options.tools ? { ...options, prompt: withCacheMarks(options.prompt) } : options),
  listModels: (connection) =>
    listOpenAiModels(
      connection,
      { "x-api-key": connection.apiKey, "anthropic-version": "2023-06-01" },
      "?limit=1000",
    ),
};
