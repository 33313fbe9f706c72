import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { AppError } from "@/engine/errors";
import { isMap } from "@/engine/is-map";
import type { Model } from "@/engine/model/model";
import type { Redactor } from "@/engine/text/redact";
import { type FilePart, instructionsIn, type Message, type TextPart, type ToolCall } from "./messages";

type Reader = Pick<Model, "name" | "readsMediaType">;

function toFile({ url, mediaType, filename }: FilePart, model: Reader) {
  if (!model.readsMediaType(mediaType))
    throw new AppError("invalid", `${model.name} cannot read a file of the type "${mediaType}".`);
  return { type: "file" as const, mediaType, filename, data: url.slice(url.indexOf(",") + 1) };
}

/** A model may have written arguments that are no JSON object, and providers take nothing else back. */
function toInput(json: string): unknown {
  try {
    const input: unknown = JSON.parse(json || "{}");
    if (isMap(input)) return input;
  } catch {}
  return { unparsed: json };
}

function refuseUnanswered(open: Map<string, ToolCall>): void {
  const [id] = open.keys();
  if (id)
    throw new AppError(
      "invalid",
      `The tool call "${id}" must be followed by a tool message with its result.`,
    );
}

/** A client's messages as a model reads them. Instructions go first, since most providers take them only there. */
export function toPrompt(
  messages: readonly Message[],
  model: Reader,
  redact: Redactor,
): LanguageModelV3Prompt {
  const toText = ({ text }: TextPart) => (text ? [{ type: "text" as const, text: redact(text) }] : []);
  const said: LanguageModelV3Message[] = [];
  const open = new Map<string, ToolCall>();

  for (const message of messages) {
    if (message.role === "tool") {
      const call = open.get(message.tool_call_id);
      if (!call)
        throw new AppError("invalid", `No tool call "${message.tool_call_id}" comes just before its result.`);
      open.delete(call.id);
      const value = redact(message.content.map(({ text }) => text).join("\n"));
      const result = {
        type: "tool-result" as const,
        toolCallId: call.id,
        toolName: call.function.name,
        output: { type: "text" as const, value },
      };
      const last = said.at(-1);
      if (last?.role === "tool") last.content.push(result);
      else said.push({ role: "tool", content: [result] });
    } else if (message.role === "user") {
      refuseUnanswered(open);
      const content = message.content.map((part) =>
        part.type === "text" ? toText(part) : toFile(part, model),
      );
      said.push({ role: "user", content: content.flat() });
    } else if (message.role === "assistant") {
      refuseUnanswered(open);
      for (const call of message.tool_calls ?? []) open.set(call.id, call);
      const calls = [...open.values()].map(({ id, function: { name, arguments: json } }) => ({
        type: "tool-call" as const,
        toolCallId: id,
        toolName: name,
        input: toInput(redact(json)),
      }));
      said.push({ role: "assistant", content: [...message.content.flatMap(toText), ...calls] });
    }
  }
  refuseUnanswered(open);

  const spoken = said.filter(({ content }) => content.length > 0);
  if (spoken.length === 0)
    throw new AppError("invalid", "There is nothing to answer. Add a message from the user.");
  const system = redact(instructionsIn(messages));
  return system ? [{ role: "system", content: system }, ...spoken] : spoken;
}
