import { AppError } from "@/engine/errors";
import type { Notice } from "@/engine/turn/chat-message";
import type { CompletionRequest } from "../request";

/** Refuses what would make the agent's answer wrong for the client, and names the limits that it leaves aside. */
export function checkParameters(request: CompletionRequest): Notice[] {
  const { tools, tool_choice, response_format, max_tokens, max_completion_tokens, stop } = request;
  const refuse = (why: string) => new AppError("invalid", `${why} Leave it out, or use a slot as the model.`);
  if (tools?.length) throw refuse("tools: the model a0p runs its own tools, and cannot call a client's.");
  if (tool_choice === "required" || tool_choice instanceof Object)
    throw refuse("tool_choice: the model a0p chooses its own tools.");
  if (response_format && response_format.type !== "text")
    throw refuse("response_format: the model a0p answers in words, and cannot promise JSON.");

  const limits = { max_tokens, max_completion_tokens, stop: stop.length };
  const unused = Object.entries(limits).flatMap(([name, value]) => (value ? name : []));
  if (unused.length === 0) return [];
  const text = `The model a0p does not apply ${unused.join(" or ")}. "Longest answer" under Account → Agent settings limits it.`;
  return [{ level: "hmmm", code: "parameter_ignored", text }];
}
