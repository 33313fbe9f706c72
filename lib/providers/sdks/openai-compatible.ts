import { listOpenAiModels, type Provider } from "../provider";

export const openAiCompatible: Provider = {
  id: "openai-compatible",
  name: "OpenAI-compatible",
  defaultModel: "",
  defaultBaseUrl: "",
  keyVariables: [],
  async createModel(connection, id) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ ...connection, name: "compatible", includeUsage: true })(id);
  },
  listModels: listOpenAiModels,
};
