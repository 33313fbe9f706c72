import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { anthropic } from "./anthropic";
import { compatible, mistral, openAiChat } from "./chat";
import { cohere } from "./cohere";
import { gemini } from "./gemini";
import { openAiResponses, perplexity, xai } from "./responses";

const STAND_INS = {
  gemini: { wire: gemini, provider: "google", model: "gemini-3.5-flash-lite" },
  xai: { wire: xai, provider: "xai", model: "grok-4.3" },
  claude: { wire: anthropic, provider: "anthropic", model: "claude-sonnet-5-5" },
  openai: { wire: openAiResponses, provider: "openai", model: "gpt-5.4-mini", ending: "/responses" },
  gateway: { wire: openAiChat, provider: "openai", model: "gpt-5.4-mini" },
  mistral: { wire: mistral, provider: "mistral", model: "mistral-small-latest" },
  cohere: { wire: cohere, provider: "cohere", model: "command-a-03-2025" },
  pplx: { wire: perplexity, provider: "perplexity", model: "perplexity/sonar" },
  local: { wire: compatible, provider: "openai-compatible", model: "gpt-5.4-mini" },
};

/** Each is also a valid key for a slot. */
export const STAND_IN_NAMES = Object.keys(STAND_INS);

/** What a stand-in does with one request. A string is short for `{ text }`. */
export interface ProviderReply {
  text?: string;
  calls?: { name: string; args?: object }[];
  /** In place of the closing events: end the body, or drop the connection. */
  breaks?: "end" | "drop";
  /** Sent as they are: after `text`, or alone. A string is a whole line. */
  events?: (object | string)[];
  /** Refuse, with `text` as the reason in the provider's shape, or with `body` as it is. */
  status?: number;
  body?: object | string;
  headers?: Record<string, string>;
}

function pairingProblem(steps) {
  const seen = steps.flatMap(({ calls = [] }) => calls);
  if (new Set(seen).size < seen.length) return "A call id is used twice";
  let open = [];
  for (const step of [...steps, {}]) {
    if (step.result ? !open.includes(step.result) : open.length > 0)
      return "Calls and results do not pair up";
    open = step.result ? open.filter((id) => id !== step.result) : (step.calls ?? []);
  }
}

function describeRequest(wire, body) {
  const steps = wire.read(body);
  const at = steps.findLastIndex((step) => "said" in step);
  const since = steps.slice(at + 1);
  return {
    ...steps[at],
    body,
    steps,
    round: since.filter(({ calls }) => calls).length,
    results: since.flatMap(({ text }) => text ?? []),
    declared: body.tools ? wire.declared(body) : [],
  };
}

function stream(response, events, breaks) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const lines = events.map(
    (event) => `${typeof event === "string" ? event : `data: ${JSON.stringify(event)}`}\n\n`,
  );
  // The pause lets the client read what came before the drop.
  if (breaks === "drop") response.write(lines.join(""), () => setTimeout(() => response.destroy(), 50));
  else response.end(lines.join(""));
}

/**
 * A provider on loopback that refuses what the real one is known to refuse. The agent's requests
 * follow `script`; those for a title or a slot's test get a fixed answer.
 */
export async function startProvider(name: string) {
  const { wire, provider, model, ending = "" } = STAND_INS[name];
  const apiKey = `key-of-${name}-${randomUUID()}`;
  const issued = new Map();
  const standIn = {
    script: (_request): ProviderReply | string => "Hello.",
    requests: [],
    /** The headers of every request, refused ones included. */
    headers: [],
    origin: "",
    /** The body of a PATCH that points a slot at it. */
    slot: { provider, model, apiKey, baseUrl: "" },
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };

  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) => {
      const isPage = typeof body === "string";
      response.writeHead(status, { "content-type": isPage ? "text/html" : "application/json", ...headers });
      response.end(isPage ? body : JSON.stringify(body));
    };
    const refuse = (status, message) => send(status, wire.error(status, message));
    const raw = await readText(request).catch(() => "");
    const { url, headers } = request;
    standIn.headers.push(headers);
    const key = wire.keyIn ? wire.keyIn(headers) : headers.authorization?.replace("Bearer ", "");
    if (key !== apiKey)
      return refuse(wire === gemini || wire === xai ? 400 : 401, `Incorrect API key: ${key}`);
    const ids = [model, "another-model"];
    if (url.split("?")[0] === (wire.modelsPath ?? `${wire.version}/models`))
      return send(200, wire.models?.(ids) ?? { data: ids.map((id) => ({ id })) });
    if (!raw || !url.startsWith(wire.version) || !wire.endpoint.test(url.slice(wire.version.length)))
      return response.writeHead(404).end();

    const body = JSON.parse(raw);
    const described = describeRequest(wire, body);
    const problem = pairingProblem(described.steps) || wire.problem?.(body, issued);
    if (problem) return refuse(400, problem);
    const isAgent = raw.includes("You are a0p");
    if (isAgent) standIn.requests.push(described);
    const scripted = isAgent ? standIn.script(described) : "ready";
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.status)
      return send(reply.status, reply.body ?? wire.error(reply.status, reply.text), reply.headers);
    if (reply.events && !reply.text) return stream(response, reply.events);

    const calls = (reply.calls ?? []).map((call) => ({ args: {}, ...call, id: `call_${randomUUID()}` }));
    const { opening, closing } = wire.events({ text: reply.text ?? "", calls }, issued);
    stream(response, [...opening, ...(reply.breaks ? [] : (reply.events ?? closing))], reply.breaks);
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  standIn.origin = `http://127.0.0.1:${server.address().port}`;
  standIn.slot.baseUrl = standIn.origin + wire.version + ending;
  return standIn;
}
