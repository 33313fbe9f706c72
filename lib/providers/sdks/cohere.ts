import { z } from "zod";
import { bearer, getJson, type Provider } from "../provider";

const modelList = z.object({ models: z.array(z.object({ name: z.string() })) });
const billing = z.object({ billed_units: z.object({ input_tokens: z.number(), output_tokens: z.number() }) });

export const cohere: Provider = {
  id: "cohere",
  name: "Cohere",
  defaultModel: "command-a-03-2025",
  defaultBaseUrl: "https://api.cohere.com/v2",
  keyPage: "https://dashboard.cohere.com/api-keys",
  keyVariables: ["COHERE_API_KEY"],
  pricedAs: "cohere",
  usualWindow: 128_000,
  createModel: async (connection, id) => (await import("@ai-sdk/cohere")).createCohere(connection)(id),
  embeddings: {
    usualModel: "embed-v4.0",
    // For queries too, which are measured against texts that are sent with them.
    options: { cohere: { inputType: "search_document" } },
    create: async (connection, id) => (await import("@ai-sdk/cohere")).createCohere(connection).embedding(id),
  },
  adaptPart(part) {
    if (part.type === "tool-call" && part.input === "null") return { ...part, input: "{}" };
    if (part.type !== "finish") return part;
    // The SDK counts Cohere's own preamble too, which is not billed.
    const billed = billing.safeParse(part.usage.raw).data?.billed_units;
    if (!billed) return part;
    const inputTokens = { ...part.usage.inputTokens, total: billed.input_tokens };
    const outputTokens = { ...part.usage.outputTokens, total: billed.output_tokens };
    return { ...part, usage: { inputTokens, outputTokens } };
  },
  async listModels(connection) {
    // The list exists only in version 1 of the API.
    const url = `${connection.baseURL.replace(/\/v2$/, "/v1")}/models?endpoint=chat&page_size=1000`;
    return modelList.parse(await getJson(connection, url, bearer(connection))).models.map(({ name }) => name);
  },
};
