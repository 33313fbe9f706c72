import { type Connection, listOpenAiModels, type Provider } from "../provider";
import { byTranscriptionRoute, TRANSCRIBES } from "../transcription-route";

const OPENAI = "https://api.openai.com/v1";
const RESPONSES = /\/responses$/;

/** Gateways in front of OpenAI all speak chat completions; one that speaks Responses says so in its address. */
const speaksResponses = ({ baseURL }: Connection) => baseURL === OPENAI || RESPONSES.test(baseURL);
const atRoot = (connection: Connection) => ({
  ...connection,
  baseURL: connection.baseURL.replace(RESPONSES, ""),
});

export const openai: Provider = {
  id: "openai",
  name: "OpenAI",
  defaultModel: "gpt-5.4-mini",
  defaultBaseUrl: OPENAI,
  keyPage: "https://platform.openai.com/api-keys",
  keyVariables: ["OPENAI_API_KEY"],
  baseUrlVariable: "OPENAI_BASE_URL",
  pricedAs: "openai",
  usualWindow: 128_000,
  readsPdf: true,
  async createModel(connection, id) {
    const sdk = (await import("@ai-sdk/openai")).createOpenAI(atRoot(connection));
    return speaksResponses(connection) ? sdk.responses(id) : sdk.chat(id);
  },
  embeddings: {
    usualModel: "text-embedding-3-small",
    create: async (connection, id) =>
      (await import("@ai-sdk/openai")).createOpenAI(atRoot(connection)).embedding(id),
  },
  hearing: (model) => ({
    model: TRANSCRIBES.test(model) ? model : "gpt-4o-mini-transcribe",
    stream: (connection, id) => byTranscriptionRoute(atRoot(connection), id),
  }),
  // Responses keeps every answer and takes a tool as strict, which forbids optional arguments, unless told
  // otherwise. Chat does neither, and some gateways refuse the fields.
  adaptCall: (options, connection) =>
    speaksResponses(connection)
      ? {
          ...options,
          tools: options.tools?.map((tool) => ({ ...tool, strict: false })),
          providerOptions: { openai: { store: false } },
        }
      : options,
  listModels: (connection) => listOpenAiModels(atRoot(connection)),
};
