import { type Connection, listOpenAiModels, type Provider } from "../provider";

const TICKS_PER_MICRO_DOLLAR = 10_000;

/** The protocol lets a gateway leave out a reasoning item's status, and the SDK refuses such an item. */
function fillingInStatus({ fetch }: Connection): Connection["fetch"] {
  return async (url, init) => {
    const response = await fetch(url, init);
    let partLine = "";
    const fill = new TransformStream<string, string>({
      transform(text, out) {
        const end = text.lastIndexOf("\n") + 1;
        if (end > 0) {
          // Inside a JSON string these quotes would be escaped, so the model's words never match.
          out.enqueue(
            (partLine + text.slice(0, end)).replace(/"type": ?"reasoning"/g, '"status":"completed",$&'),
          );
          partLine = "";
        }
        partLine += text.slice(end);
      },
    });
    const body = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(fill);
    return new Response(body?.pipeThrough(new TextEncoderStream()), response);
  };
}

export const xai: Provider = {
  id: "xai",
  name: "Grok",
  defaultModel: "grok-4.3",
  defaultBaseUrl: "https://api.x.ai/v1",
  keyPage: "https://console.x.ai",
  keyVariables: ["XAI_API_KEY"],
  pricedAs: "x-ai",
  usualWindow: 128_000,
  // Its limit leaves out reasoning and tool calls. This is a call's whole 300 s at about 100 tokens a second.
  unlimitedTokens: 32_000,
  async createModel(connection, id) {
    const { createXai } = await import("@ai-sdk/xai");
    const isGateway = connection.baseURL !== xai.defaultBaseUrl;
    return createXai(
      isGateway ? { ...connection, fetch: fillingInStatus(connection) } : connection,
    ).responses(id);
  },
  // xAI keeps every response unless it is told not to.
  adaptCall: (options) => ({ ...options, providerOptions: { xai: { store: false } } }),
  reportedCost(metadata) {
    const ticks = metadata.xai?.costInUsdTicks;
    return typeof ticks === "number" ? ticks / TICKS_PER_MICRO_DOLLAR : undefined;
  },
  listModels: listOpenAiModels,
};
