import { listOpenAiModels, type Provider } from "../provider";

const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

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
  adaptCall: (options) => ({
    ...options,
    prompt: options.prompt.map((message, index, all) =>
      options.tools && (index === 0 || index === all.length - 1)
        ? { ...message, providerOptions: CACHE_UP_TO_HERE }
        : message,
    ),
  }),
  listModels: (connection) =>
    listOpenAiModels(
      connection,
      { "x-api-key": connection.apiKey, "anthropic-version": "2023-06-01" },
      "?limit=1000",
    ),
};
