import type {
  EmbeddingModelV3,
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { z } from "zod";
import type { Model } from "@/engine/model/model";
import type { ProviderView } from "@/engine/model/slot";

/** Named as the SDKs name them, so that it can be handed to one as it is. */
export interface Connection {
  baseURL: string;
  /** Never undefined, or an SDK would look in the environment and send the owner's key to this host. */
  apiKey: string;
  fetch: typeof globalThis.fetch;
}

export interface Provider extends ProviderView {
  /** Environment variables that may hold its key. */
  keyVariables: string[];
  /** The SDK's variable for another address, to which the environment's key then belongs. */
  baseUrlVariable?: string;
  /** Its id in the price table, for a base URL that the table does not know. */
  pricedAs?: string;
  /** Assumed for a model that the price table does not know. */
  usualWindow?: number;
  /** How much more than plain input it charges for writing to its cache, for a price that was set by hand. */
  cacheWriteSurcharge?: number;
  /** An allowance for output that its output limit does not apply to. */
  unlimitedTokens?: number;
  readsPdf?: boolean;
  /** Imports its SDK on first use. */
  createModel(connection: Connection, modelId: string): Promise<LanguageModelV3>;
  /** Absent for a provider that has no embedding models. */
  embeddings?: {
    usualModel?: string;
    /** By the SDK's name for the provider. */
    options?: SharedV3ProviderOptions;
    create(connection: Connection, modelId: string): Promise<EmbeddingModelV3>;
  };
  /** What transcribes speech for a slot with this model, if anything. Without `stream` it is an ordinary call. */
  hearing?(
    slotModel: string,
  ): { model: string; stream?(connection: Connection, model: string): Model["stream"] } | undefined;
  /** What this provider needs added to every call. */
  adaptCall?(options: LanguageModelV3CallOptions, connection: Connection): LanguageModelV3CallOptions;
  /** Mends what its SDK reads wrongly from a stream. */
  adaptPart?(part: LanguageModelV3StreamPart): LanguageModelV3StreamPart;
  /** The true charge in micro-dollars, where the provider reports one. */
  reportedCost?(metadata: SharedV3ProviderMetadata): number | undefined;
  listModels(connection: Connection): Promise<string[]>;
}

const LIST_TIMEOUT_MS = 15_000;

export async function getJson(
  connection: Connection,
  url: string,
  headers: Record<string, string>,
): Promise<unknown> {
  const response = await connection.fetch(url, { headers, signal: AbortSignal.timeout(LIST_TIMEOUT_MS) });
  if (response.ok) return response.json();
  await response.body?.cancel();
  throw new Error(`HTTP ${response.status}`);
}

export const bearer = ({ apiKey }: Connection): Record<string, string> =>
  apiKey ? { authorization: `Bearer ${apiKey}` } : {};

const models = z.array(z.object({ id: z.string() }));
const modelList = models.or(z.object({ data: models }).transform(({ data }) => data));

/** `GET /models` as OpenAI defined it, which most providers follow. */
export async function listOpenAiModels(
  connection: Connection,
  headers = bearer(connection),
  query = "",
): Promise<string[]> {
  const listed = await getJson(connection, `${connection.baseURL}/models${query}`, headers);
  return modelList.parse(listed).map(({ id }) => id);
}
