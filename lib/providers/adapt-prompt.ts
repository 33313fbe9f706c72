import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";

type Part = Extract<LanguageModelV3Message, { role: "assistant" | "tool" }>["content"][number];

/** Rewrites what the model said and what its tools returned. */
export function mapReplayedParts(
  prompt: LanguageModelV3Prompt,
  rewrite: (part: Part) => Part | [],
): LanguageModelV3Prompt {
  return prompt.map((message) => {
    if (message.role !== "assistant" && message.role !== "tool") return message;
    const content = message.content.map(rewrite).filter((part) => !Array.isArray(part));
    return { ...message, content } as LanguageModelV3Message;
  });
}

const NO_REPLY: LanguageModelV3Message = {
  role: "assistant",
  content: [{ type: "text", text: "[interrupted before answering]" }],
};

/**
 * Mistral and many chat templates refuse a user who speaks after anyone but the model, as after a Stop,
 * and a model that speaks twice, as in an imported conversation.
 */
export function takingTurns(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const alternating: LanguageModelV3Prompt = [];
  for (const message of prompt) {
    const last = alternating.at(-1);
    const before = last?.role;
    if (message.role === "assistant" && last?.role === "assistant") {
      const content = [...last.content, { type: "text" as const, text: "\n\n" }, ...message.content];
      alternating[alternating.length - 1] = { ...message, content };
      continue;
    }
    if (message.role === "user" && (before === "tool" || before === "user")) alternating.push(NO_REPLY);
    alternating.push(message);
  }
  return alternating;
}
