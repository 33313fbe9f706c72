import type { ProviderId } from "./slot";

/** A provider as the model registry lists it. It never holds a key. */
export interface RegistryEntry {
  id: string;
  provider: string;
  baseURL: string;
  /** Whose protocol it speaks, which decides the next two. */
  requestFormat: ProviderId;
  authHeader: string;
  streamingFormat: "sse";
  models: string[];
  notes: string;
  builtIn: boolean;
  /** The user has added it, or added to it. */
  own: boolean;
}

export const REGISTRY_LIMITS = { entries: 50, models: 100, nameChars: 60, noteChars: 500 };

const AUTH_HEADERS: Partial<Record<ProviderId, string>> = {
  google: "x-goog-api-key",
  anthropic: "x-api-key",
};

export const authHeaderOf = (format: ProviderId) => AUTH_HEADERS[format] ?? "Authorization: Bearer";

/** By the prefixes that providers give their keys, or by a long run of mixed letters and digits. */
export function looksLikeKey(text: string): boolean {
  if (/\b(?:sk|xai|gsk|pplx|hf|csk|nvapi)[-_][\w-]{20,}|\bAIza[\w-]{20,}/.test(text)) return true;
  return (text.match(/[A-Za-z\d]{32,}/g) ?? []).some(
    (run) => /\d/.test(run) && /[a-z]/.test(run) && /[A-Z]/.test(run),
  );
}
