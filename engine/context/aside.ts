import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { measurePrompt } from "./measure-prompt";
import { NOTED } from "./opening";
import { type PromptSizes, type Section, shareOut } from "./prompt-sizes";

const ASIDE = { a0p: { aside: true } };

/** The next turn's prompt will not have this message, so a provider's cache has to end before it. */
export const isAside = (message: LanguageModelV3Message) => message.providerOptions?.a0p?.aside === true;

/**
 * What one turn is told besides its history. It goes just before the user's message: all that is earlier stays in the
 * provider's cache, and the user has the last word.
 */
export function asideOf(sections: readonly Section[]): {
  messages: LanguageModelV3Message[];
  tokens: number;
  sizes: PromptSizes;
} {
  const [first] = sections;
  if (!first) return { messages: [], tokens: 0, sizes: {} };
  const content = sections.map(({ text }) => ({ type: "text" as const, text }));
  const messages: LanguageModelV3Message[] = [{ role: "user", content, providerOptions: ASIDE }, NOTED];
  const { tokens } = measurePrompt(messages);
  return { messages, tokens, sizes: shareOut(tokens, sections, first.part) };
}
