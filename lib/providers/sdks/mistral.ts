import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { sha256 } from "@/lib/secrets/digest";
import { listOpenAiModels, type Provider } from "../provider";

/** Mistral takes only call ids of nine letters and digits, and a history may hold another provider's. */
function withMistralIds(message: LanguageModelV3Message): LanguageModelV3Message {
  if (message.role !== "assistant" && message.role !== "tool") return message;
  const content = message.content.map((part) =>
    "toolCallId" in part && !/^[a-z\d]{9}$/i.test(part.toolCallId)
      ? { ...part, toolCallId: sha256(part.toolCallId).slice(0, 9) }
      : part,
  );
  return { ...message, content } as LanguageModelV3Message;
}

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
  adaptCall: (options) => ({ ...options, prompt: options.prompt.map(withMistralIds) }),
  listModels: listOpenAiModels,
};
