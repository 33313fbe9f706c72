import type {
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import type { TokenUsage } from "./usage";

/** A slot that is ready to be called. Only the model door calls `stream`. */
export interface Model {
  slot: string;
  provider: string;
  id: string;
  /** How messages to the user name it, such as "Gemini (slot a)". */
  name: string;
  /** Undefined when neither the user nor the price table knows it. */
  contextWindow: number | undefined;
  readsMediaType(mediaType: string): boolean;
  /** Whole micro-dollars, or null when the price is not known. */
  costOf(usage: TokenUsage, reported?: SharedV3ProviderMetadata): number | null;
  stream(options: LanguageModelV3CallOptions): Promise<ReadableStream<LanguageModelV3StreamPart>>;
}
