import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";

const BYTES_PER_TOKEN = 3;
const TOKENS_PER_MESSAGE = 8;
/** Providers scale a picture down to about this; a document costs more, which a0p cannot foresee. */
const TOKENS_PER_FILE = 1600;

const NOT_ASCII = /[^\0-\x7f]/g;

/** Errs high: English takes about four bytes a token, code three, and Chinese one token a character. */
export function estimateTokens(text: string): number {
  const wide = text.length - text.replace(NOT_ASCII, "").length;
  return Math.ceil((text.length - wide) / BYTES_PER_TOKEN) + wide;
}

function estimateMessage({ content }: LanguageModelV3Message): number {
  if (typeof content === "string") return TOKENS_PER_MESSAGE + estimateTokens(content);
  let tokens = TOKENS_PER_MESSAGE;
  for (const part of content) {
    if (part.type === "file") tokens += TOKENS_PER_FILE;
    else if ("text" in part) tokens += estimateTokens(part.text);
    else tokens += estimateTokens(JSON.stringify({ ...part, providerOptions: undefined }));
  }
  return tokens;
}

export function estimatePrompt(
  messages: readonly LanguageModelV3Message[],
  tools: readonly LanguageModelV3FunctionTool[] = [],
): number {
  const declared = tools.length > 0 ? estimateTokens(JSON.stringify(tools)) : 0;
  return messages.reduce((tokens, message) => tokens + estimateMessage(message), declared);
}
