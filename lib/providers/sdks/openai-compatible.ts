import { mapReplayedParts, takingTurns } from "../adapt-prompt";
import { listOpenAiModels, type Provider } from "../provider";

export const openAiCompatible: Provider = {
  id: "openai-compatible",
  name: "OpenAI-compatible",
  defaultModel: "",
  defaultBaseUrl: "",
  keyVariables: [],
  async createModel(connection, id) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({
      ...connection,
      name: "compatible",
      includeUsage: true,
      supportsStructuredOutputs: true,
    })(id);
  },
  // Gemini's thought signatures pass through such servers. The SDK files them under one name, and reads another.
  adaptCall: (options) => ({
    ...options,
    prompt: mapReplayedParts(takingTurns(options.prompt), (part) => {
      const google = part.providerOptions?.compatible;
      return google ? { ...part, providerOptions: { google } } : part;
    }),
  }),
  listModels: listOpenAiModels,
};
