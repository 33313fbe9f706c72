import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import type { ToolPart } from "@/engine/turn/entry";
import { READ_OUTPUT } from "./shape-output";
import type { Tool } from "./tool";

const declarations = new WeakMap<object, LanguageModelV3FunctionTool>();

export function declarationOf<Context>(tool: Tool<Context>): LanguageModelV3FunctionTool {
  const known = declarations.get(tool);
  if (known) return known;
  const { $schema: _, ...inputSchema } = z.toJSONSchema(tool.input, {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }) {
      // Zod bounds every integer by the largest safe one, which tells a model nothing and costs tokens.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // Gemini refuses unions. An argument that may be null is still taken as null, but is not offered so.
      const [only, ...others] = jsonSchema.anyOf?.filter(({ type }) => type !== "null") ?? [];
      if (!only || others.length > 0) return;
      delete jsonSchema.anyOf;
      Object.assign(jsonSchema, { ...only, ...jsonSchema });
    },
  });
  const declaration: LanguageModelV3FunctionTool = {
    type: "function",
    name: tool.name,
    description: tool.description,
    inputSchema: inputSchema as JSONSchema7,
  };
  declarations.set(tool, declaration);
  return declaration;
}

/** The core tools, then those that the conversation most recently found or used, up to the limit. */
export function declareTools<Context>(
  tools: readonly Tool<Context>[],
  calls: readonly Pick<ToolPart, "name" | "reveals">[],
): LanguageModelV3FunctionTool[] {
  const core = tools.filter((tool) => tool.core);
  const others = tools.filter((tool) => !tool.core);
  const newestFirst = calls.toReversed().flatMap((call) => [...(call.reveals ?? []), call.name]);
  const wanted = [...new Set(newestFirst)]
    .filter((name) => others.some((tool) => tool.name === name))
    .slice(0, LIMITS.declaredTools - core.length);
  // In the registry's order, so that the same set is always the same bytes.
  return [...core, ...others.filter((tool) => wanted.includes(tool.name))].map(declarationOf);
}

/** A shortened result reveals the tool that pages through it, which is no find. */
export const foundTools = ({ reveals = [] }: ToolPart) => reveals.some((name) => name !== READ_OUTPUT);
