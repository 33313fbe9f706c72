import { z } from "zod";
import { bearer, getJson, type Provider } from "../provider";

const modelList = z.object({ models: z.array(z.object({ name: z.string() })) });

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
  async listModels(connection) {
    // The list exists only in version 1 of the API.
    const url = `${connection.baseURL.replace(/\/v2$/, "/v1")}/models?endpoint=chat&page_size=1000`;
    return modelList.parse(await getJson(connection, url, bearer(connection))).models.map(({ name }) => name);
  },
};
