import type { LanguageModelV3CallOptions, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { isAside } from "@/engine/context/aside";
import { sha256 } from "@/lib/secrets/digest";
import type { Connection } from "./provider";
import { originOf, type SlotConfig } from "./slot-config";

type Target = Pick<SlotConfig, "provider" | "model" | "baseUrl">;

/** Most SDKs have no option for these fields, so they ride to the connection in a header that is never sent. */
const FIELDS_HEADER = "x-a0p-body-fields";
const CLAUDE_WRITE_SURCHARGE = 0.25;

const inBody = (fields: object) => ({ [FIELDS_HEADER]: JSON.stringify(fields) });

const isClaudeOnOpenRouter = ({ provider, model, baseUrl }: Target) =>
  provider !== "anthropic" && originOf(baseUrl) === "https://openrouter.ai" && /^~?anthropic\//.test(model);

/** By host, not by provider: a gateway may refuse a field that it does not know. */
function hintFor(target: Target): ((key: string) => Record<string, string>) | undefined {
  const asField = (key: string) => inBody({ prompt_cache_key: key });
  switch (originOf(target.baseUrl)) {
    case "https://api.openai.com":
    case "https://api.mistral.ai":
      return asField;
    case "https://api.x.ai":
      return target.provider === "xai" ? asField : (key) => ({ "x-grok-conv-id": key });
    default:
      return isClaudeOnOpenRouter(target)
        ? () => inBody({ cache_control: { type: "ephemeral" } })
        : undefined;
  }
}

/** The request's own mark is at its end, which the next turn does not share if there is an aside before that. */
function withMarkBeforeAside(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const last = prompt.findIndex(isAside) - 1;
  const providerOptions = { openaiCompatible: { cache_control: { type: "ephemeral" } } };
  return prompt.map((message, at) => (at === last ? { ...message, providerOptions } : message));
}

function withBodyFields(connection: Connection): Connection {
  const fetch: Connection["fetch"] = (url, init) => {
    const headers = new Headers(init?.headers);
    const fields = headers.get(FIELDS_HEADER);
    if (!fields) return connection.fetch(url, init);
    headers.delete(FIELDS_HEADER);
    // Joined as text, which spares parsing a long prompt again.
    const body = `${String(init?.body).slice(0, -1)},${fields.slice(1)}`;
    return connection.fetch(url, { ...init, headers: Object.fromEntries(headers), body });
  };
  return { ...connection, fetch };
}

/** What the slot's host needs in order to find a conversation's prompt in its cache. */
export function promptCacheOf(target: Target, connection: Connection) {
  const hint = hintFor(target);
  return {
    connection: hint ? withBodyFields(connection) : connection,
    /** A call without tools, such as one for a title, is made once and shares no prompt. */
    hinted(options: LanguageModelV3CallOptions, conversationId?: string): LanguageModelV3CallOptions {
      if (!hint || !conversationId || !options.tools) return options;
      const key = sha256(`a0p prompt cache ${conversationId}`).slice(0, 32);
      const prompt = isClaudeOnOpenRouter(target) ? withMarkBeforeAside(options.prompt) : options.prompt;
      return { ...options, prompt, headers: { ...options.headers, ...hint(key) } };
    },
  };
}

/** What a host adds to the price of input for writing it to its cache, where its provider says nothing. */
export const hostWriteSurcharge = (target: Target) =>
  isClaudeOnOpenRouter(target) ? CLAUDE_WRITE_SURCHARGE : 0;
