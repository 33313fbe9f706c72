import type { LanguageModelV3CallOptions, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { AppError } from "@/engine/errors";
import type { PlainRequest } from "@/lib/completions/plain-call";
import type { CompletionRequest } from "./request";

function toolsOf({ tools }: CompletionRequest): LanguageModelV3FunctionTool[] | undefined {
  if (!tools?.length) return undefined;
  return tools.map(({ function: { name, description, parameters, strict } }) => ({
    type: "function",
    name,
    description: description ?? undefined,
    inputSchema: parameters ?? { type: "object", properties: {} },
    strict: strict ?? undefined,
  }));
}

function toolChoiceOf({
  tools,
  tool_choice: choice,
}: CompletionRequest): LanguageModelV3CallOptions["toolChoice"] {
  if (!choice || choice === "auto" || choice === "none")
    return tools?.length ? { type: choice ?? "auto" } : undefined;
  const toolName = choice === "required" ? undefined : choice.function.name;
  if (!tools?.some((tool) => toolName === undefined || tool.function.name === toolName))
    throw new AppError("invalid", "tool_choice: it asks for a tool that `tools` does not hold.");
  return toolName === undefined ? { type: "required" } : { type: "tool", toolName };
}

function formatOf({
  response_format: format,
}: CompletionRequest): LanguageModelV3CallOptions["responseFormat"] {
  if (format?.type === "json_schema") return { type: "json", ...format.json_schema };
  return format?.type === "json_object" ? { type: "json" } : undefined;
}

export function toPlainRequest(request: CompletionRequest): PlainRequest {
  return {
    model: request.model,
    messages: request.messages,
    maxTokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
    tools: toolsOf(request),
    options: {
      temperature: request.temperature ?? undefined,
      topP: request.top_p ?? undefined,
      frequencyPenalty: request.frequency_penalty ?? undefined,
      presencePenalty: request.presence_penalty ?? undefined,
      seed: request.seed ?? undefined,
      stopSequences: request.stop.length > 0 ? request.stop : undefined,
      toolChoice: toolChoiceOf(request),
      responseFormat: formatOf(request),
    },
  };
}
