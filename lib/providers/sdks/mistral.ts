import { sha256 } from "@/lib/secrets/digest";
import { mapReplayedParts, takingTurns } from "../adapt-prompt";
import { listOpenAiModels, type Provider } from "../provider";

/** Mistral takes only call ids of nine letters and digits, and a history may hold another provider's. */
const mistralId = (id: string) => (/^[a-z\d]{9}$/i.test(id) ? id : sha256(id).slice(0, 9));

export const mistral: Provider = {
  id: "mistral",
  name: "Mistral",
  defaultModel: "mistral-small-latest",
  defaultBaseUrl: "https://api.mistral.ai/v1",
  keyPage: "https://console.mistral.ai/api-keys",
  keyVariables: ["MISTRAL_API_KEY"],
  pricedAs: "mistral",
  usualWindow: 128_000,
  createModel: async (connection, id) => (await import("@ai-sdk/mistral")).createMistral(connection)(id),
  embeddings: {
    usualModel: "mistral-embed",
    create: async (connection, id) =>
      (await import("@ai-sdk/mistral")).createMistral(connection).embedding(id),
  },
  adaptCall: (options) => ({
    ...options,
    prompt: mapReplayedParts(takingTurns(options.prompt), (part) =>
      "toolCallId" in part ? { ...part, toolCallId: mistralId(part.toolCallId) } : part,
    ),
  }),
  listModels: listOpenAiModels,
};
