import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";

type Part = Extract<LanguageModelV3Message, { role: "assistant" | "tool" }>["content"][number];

/** Rewrites what the model said and what its tools returned. */
export function mapReplayedParts(
  prompt: LanguageModelV3Prompt,
  rewrite: (part: Part) => Part | [],
): LanguageModelV3Prompt {
  return prompt.map((message) =>
    message.role === "assistant" || message.role === "tool"
      ? ({ ...message, content: message.content.flatMap(rewrite) } as LanguageModelV3Message)
      : message,
  );
}

const NO_REPLY: LanguageModelV3Message = {
  role: "assistant",
  content: [{ type: "text", text: "[interrupted before answering]" }],
};

/** Mistral and many chat templates refuse a user who speaks after anyone but the model, as after a Stop. */
export function takingTurns(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  return prompt.flatMap((message, index) => {
    const before = prompt[index - 1]?.role;
    return message.role === "user" && (before === "tool" || before === "user")
      ? [NO_REPLY, message]
      : message;
  });
}
