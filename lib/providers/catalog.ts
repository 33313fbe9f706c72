import type { ProviderId, ProviderView } from "@/engine/model/slot";
import type { Provider } from "./provider";
import { anthropic } from "./sdks/anthropic";
import { cohere } from "./sdks/cohere";
import { google } from "./sdks/google";
import { mistral } from "./sdks/mistral";
import { openai } from "./sdks/openai";
import { openAiCompatible } from "./sdks/openai-compatible";
import { perplexity } from "./sdks/perplexity";
import { xai } from "./sdks/xai";

export const PROVIDERS: Record<ProviderId, Provider> = {
  google,
  xai,
  anthropic,
  openai,
  mistral,
  cohere,
  perplexity,
  "openai-compatible": openAiCompatible,
};

export function listProviders(): ProviderView[] {
  return Object.values(PROVIDERS).map(({ id, name, defaultModel, defaultBaseUrl, keyPage }) => ({
    id,
    name,
    defaultModel,
    defaultBaseUrl,
    keyPage,
  }));
}
