import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { z } from "zod";
import { mapReplayedParts, takingTurns } from "../adapt-prompt";
import { listOpenAiModels, type Provider } from "../provider";
import { byTranscriptionRoute, TRANSCRIBES } from "../transcription-route";

const written = z.object({ prompt_tokens_details: z.object({ cache_write_tokens: z.number() }) });

/** OpenRouter bills these tokens at more than plain input, and the compatible SDK does not read them. */
function withCacheWrites(part: LanguageModelV3StreamPart): LanguageModelV3StreamPart {
  if (part.type !== "finish") return part;
  const cacheWrite = written.safeParse(part.usage.raw).data?.prompt_tokens_details.cache_write_tokens;
  return cacheWrite
    ? { ...part, usage: { ...part.usage, inputTokens: { ...part.usage.inputTokens, cacheWrite } } }
    : part;
}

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
  embeddings: {
    async create(connection, id) {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...connection, name: "compatible" }).embeddingModel(id);
    },
  },
  hearing: (model) => (TRANSCRIBES.test(model) ? { model, stream: byTranscriptionRoute } : undefined),
  // Gemini's thought signatures pass through such servers. The SDK files them under one name, and reads another.
  adaptCall: (options) => ({
    ...options,
    prompt: mapReplayedParts(takingTurns(options.prompt), (part) => {
      const google = part.providerOptions?.compatible;
      return google ? { ...part, providerOptions: { google } } : part;
    }),
  }),
  adaptPart: withCacheWrites,
  listModels: listOpenAiModels,
};
