import { z } from "zod";
import { getJson, type Provider } from "../provider";

const modelList = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() })),
});

export const google: Provider = {
  id: "google",
  name: "Gemini",
  defaultModel: "gemini-3.8-flash",
  defaultBaseUrl: "https://generativelanguage.googleapis.com/v1beta",
  keyPage: "https://aistudio.google.com/apikey",
  keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  pricedAs: "google",
  usualWindow: 1_000_000,
  readsPdf: true,
  createModel: async (connection, id) =>
    (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(id),
  embeddings: {
    usualModel: "gemini-embedding-001",
    options: { google: { outputDimensionality: 1536 } },
    create: async (connection, id) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection).embedding(id),
  },
  hearing: (model) => (model.includes("gemini") ? { model } : undefined),
  // These tokens are billed as input, and the SDK leaves them out.
  adaptPart(part) {
    if (part.type !== "finish") return part;
    const { inputTokens, raw } = part.usage;
    const toolUse = raw?.toolUsePromptTokenCount;
    if (typeof toolUse !== "number") return part;
    const total = (inputTokens.total ?? 0) + toolUse;
    return { ...part, usage: { ...part.usage, inputTokens: { ...inputTokens, total } } };
  },
  async listModels(connection) {
    const url = `${connection.baseURL}/models?pageSize=1000`;
    const { models } = modelList.parse(
      await getJson(connection, url, { "x-goog-api-key": connection.apiKey }),
    );
    return models
      .filter((model) => model.supportedGenerationMethods?.includes("generateContent") ?? true)
      .map(({ name }) => name.replace(/^models\//, ""));
  },
};
