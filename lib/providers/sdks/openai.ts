import { listOpenAiModels, type Provider } from "../provider";

const OPENAI = "https://api.openai.com/v1";

export const openai: Provider = {
  id: "openai",
  name: "OpenAI",
  defaultModel: "gpt-5.4-mini",
  defaultBaseUrl: OPENAI,
  keyPage: "https://platform.openai.com/api-keys",
  keyVariables: ["OPENAI_API_KEY"],
  pricedAs: "openai",
  usualWindow: 128_000,
  readsPdf: true,
  async createModel(connection, id) {
    const sdk = (await import("@ai-sdk/openai")).createOpenAI(connection);
    // Gateways in front of OpenAI all speak chat completions; few speak Responses.
    return connection.baseURL === OPENAI ? sdk.responses(id) : sdk.chat(id);
  },
  adaptCall: (options) => ({
    ...options,
    // Responses takes a tool as strict unless told otherwise, and strict forbids optional arguments.
    tools: options.tools?.map((tool) => ({ ...tool, strict: false })),
    providerOptions: { openai: { store: false } },
  }),
  listModels: listOpenAiModels,
};
