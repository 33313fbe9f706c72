import { z } from "zod";
import { mapReplayedParts } from "../adapt-prompt";
import { type Connection, listOpenAiModels, type Provider } from "../provider";

interface InputItem {
  role?: string;
  content?: string | { text?: string }[];
}

const charge = z.object({ cost: z.object({ total_cost: z.number() }) });

/** Perplexity wants every message typed, and the model's earlier words as plain text. */
function toAgentItem(item: InputItem) {
  if (!item.role) return item;
  const { role, content } = item;
  const said = role === "assistant" && Array.isArray(content);
  return { type: "message", role, content: said ? content.map(({ text }) => text).join("") : content };
}

function agentFetch({ fetch }: Connection): Connection["fetch"] {
  return (url, init) => {
    const body: { input: InputItem[] } = JSON.parse(String(init?.body));
    return fetch(url, { ...init, body: JSON.stringify({ ...body, input: body.input.map(toAgentItem) }) });
  };
}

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
  async createModel(connection, id) {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return createOpenAI({ ...connection, fetch: agentFetch(connection) }).responses(id);
  },
  // It refuses fields that it does not know, such as `store`, `tool_choice` and the ids of earlier items.
  adaptCall: ({ toolChoice, tools, prompt, ...options }) => ({
    ...options,
    tools: toolChoice?.type === "none" ? undefined : tools,
    prompt: mapReplayedParts(prompt, (part) =>
      part.type === "reasoning" ? [] : { ...part, providerOptions: undefined },
    ),
  }),
  adaptPart(part) {
    const usd = part.type === "finish" ? charge.safeParse(part.usage.raw).data?.cost.total_cost : undefined;
    return usd === undefined ? part : { ...part, providerMetadata: { perplexity: { usd } } };
  },
  reportedCost: ({ perplexity }) => (typeof perplexity?.usd === "number" ? perplexity.usd * 1e6 : undefined),
  listModels: listOpenAiModels,
};
