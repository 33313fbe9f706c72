import { listOpenAiModels, type Provider } from "../provider";

const TICKS_PER_MICRO_DOLLAR = 10_000;

export const xai: Provider = {
  id: "xai",
  name: "Grok",
  defaultModel: "grok-4.3",
  defaultBaseUrl: "https://api.x.ai/v1",
  keyPage: "https://console.x.ai",
  keyVariables: ["XAI_API_KEY"],
  pricedAs: "x-ai",
  usualWindow: 128_000,
  createModel: async (connection, id) => (await import("@ai-sdk/xai")).createXai(connection).responses(id),
  // xAI keeps every response unless it is told not to.
  adaptCall: (options) => ({ ...options, providerOptions: { xai: { store: false } } }),
  reportedCost(metadata) {
    const ticks = metadata.xai?.costInUsdTicks;
    return typeof ticks === "number" ? Math.ceil(ticks / TICKS_PER_MICRO_DOLLAR) : undefined;
  },
  listModels: listOpenAiModels,
};
