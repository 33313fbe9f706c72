export const PROVIDER_IDS = [
  "google",
  "xai",
  "anthropic",
  "openai",
  "mistral",
  "cohere",
  "perplexity",
  "openai-compatible",
] as const;

export type ProviderId = (typeof PROVIDER_IDS)[number];

/** In place of a slot's key, it leaves the choice to the bandit. */
export const AUTO_SLOT = "auto";

/** US dollars per million tokens, which is also micro-dollars per token. */
export interface TokenPrice {
  input: number;
  output: number;
  /** For input that the provider had cached. Without it, that costs as much as any. */
  cachedInput?: number;
}

/** A slot as pages and routes show it: never with its key. */
export interface SlotView {
  slot: string;
  label: string;
  provider: ProviderId;
  model: string;
  baseUrl: string;
  /** The last characters of the key behind dots, or null when there is none. */
  apiKey: string | null;
  /** It has what it needs to take a turn. */
  ready: boolean;
  /** `default`: one of a, b and c, not yet set up. `owner`: shared with a member by the owner. */
  source: "own" | "owner" | "environment" | "default";
  /** Set by hand; otherwise they come from the price table. */
  contextWindow: number | null;
  price: TokenPrice | null;
}

export interface ProviderView {
  id: ProviderId;
  name: string;
  defaultModel: string;
  defaultBaseUrl: string;
  /** Where a person gets a key. Absent when the provider may need none. */
  keyPage?: string;
  /** From the user's model registry. With a `baseUrl` it is a provider of their own, which speaks `id`'s protocol. */
  listed?: { models: string[]; notes: string; baseUrl?: string };
}

export interface SlotTest {
  ok: boolean;
  /** What happened, and what to do about a failure. */
  message: string;
  /** The provider's own list; empty if it would not give one. */
  models: string[];
}
