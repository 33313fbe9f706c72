import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import type { TokenUsage } from "./usage";

interface Asked {
  conversationId: string;
  prompt: LanguageModelV3Prompt;
  tools?: readonly LanguageModelV3FunctionTool[];
}

/** The provider's own count of each conversation's last prompt. */
export interface CountedPrompts {
  remember(asked: Asked, tokens: number): void;
  /** The count of this prompt's first `messages`, if they are that last prompt unchanged. */
  recall(asked: Asked): { messages: number; tokens: number } | undefined;
}

/** A slot that is ready to be called. Only the model door calls `stream`. */
export interface Model {
  slot: string;
  provider: string;
  id: string;
  /** How messages to the user name it, such as "Gemini (slot a)". */
  name: string;
  /** Undefined when neither the user nor the price table knows it. */
  contextWindow: number | undefined;
  /** The most that it may read and bill for, which a window that the user has set lower does not lessen. */
  largestWindow: number;
  /** How much to reserve for output that the provider's output limit does not apply to. */
  unlimitedTokens: number;
  /** It is called with the owner's key. */
  ownerPays: boolean;
  readsMediaType(mediaType: string): boolean;
  /** Whole micro-dollars, or null when the price is not known. */
  costOf(usage: TokenUsage, reported?: SharedV3ProviderMetadata): number | null;
  counted: CountedPrompts;
  /** `conversationId` lets a provider find the prompt in its cache. */
  stream(
    options: LanguageModelV3CallOptions,
    conversationId?: string,
  ): Promise<ReadableStream<LanguageModelV3StreamPart>>;
}
