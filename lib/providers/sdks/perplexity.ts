import { listOpenAiModels, type Provider } from "../provider";

export const perplexity: Provider = {
  id: "perplexity",
  name: "Perplexity",
  defaultModel: "perplexity/sonar",
  defaultBaseUrl: "https://api.perplexity.ai/v1",
  keyPage: "https://www.perplexity.ai/account/api",
  keyVariables: ["PERPLEXITY_API_KEY"],
  pricedAs: "perplexity",
  usualWindow: 128_000,
  // Its Agent API speaks OpenAI's Responses protocol. @ai-sdk/perplexity 3.0 calls the retired Sonar API.
  createModel: async (connection, id) =>
    (await import("@ai-sdk/openai")).createOpenAI(connection).responses(id),
  // Otherwise the SDK replays earlier items as references to what OpenAI would have stored.
  adaptCall: (options) => ({ ...options, providerOptions: { openai: { store: false } } }),
  listModels: listOpenAiModels,
};
