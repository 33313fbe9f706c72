import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import { sizeOfText, type TextSize } from "./estimate-tokens";

export interface PromptSize extends TextSize {
  /** They are not in `mostTokens`, since what a file can cost depends on the model. */
  files: number;
  hasDocument: boolean;
}

/** The role, and the marks that a chat template puts around a message. */
const FRAME: TextSize = { tokens: 10, mostTokens: 24 };
/** Providers scale a picture down to about 1,600 tokens. */
const FILE: TextSize = { tokens: 1600, mostTokens: 0 };

const sizes = new WeakMap<object, PromptSize>();

function sum(parts: readonly (TextSize & Partial<PromptSize>)[]): PromptSize {
  const total = { tokens: 0, mostTokens: 0, files: 0, hasDocument: false };
  for (const { tokens, mostTokens, files = 0, hasDocument = false } of parts) {
    total.tokens += tokens;
    total.mostTokens += mostTokens;
    total.files += files;
    total.hasDocument ||= hasDocument;
  }
  return total;
}

function sizeOfPart(part: Exclude<LanguageModelV3Message["content"], string>[number]) {
  if (part.type === "file") return { ...FILE, files: 1, hasDocument: !part.mediaType.startsWith("image/") };
  const { providerOptions, ...said } = part;
  const size = sizeOfText("text" in said ? said.text : JSON.stringify(said));
  // A signature can stand for reasoning that the provider puts back, and bills.
  return {
    ...size,
    mostTokens: size.mostTokens + (providerOptions ? JSON.stringify(providerOptions).length : 0),
  };
}

/** Remembered, since a conversation's messages are the same objects from round to round. */
function sizeOf(item: LanguageModelV3Message | LanguageModelV3FunctionTool): PromptSize {
  const known = sizes.get(item);
  if (known) return known;
  const content = "content" in item ? item.content : JSON.stringify(item);
  const size = sum([
    FRAME,
    ...(typeof content === "string" ? [sizeOfText(content)] : content.map(sizeOfPart)),
  ]);
  sizes.set(item, size);
  return size;
}

export function measurePrompt(
  messages: readonly LanguageModelV3Message[],
  tools: readonly LanguageModelV3FunctionTool[] = [],
): PromptSize {
  return sum([...messages, ...tools].map(sizeOf));
}
