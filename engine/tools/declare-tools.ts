import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { z } from "zod";
import { asOutside } from "@/engine/context/entry-messages";
import { LIMITS } from "@/engine/limits";
import type { ToolPart } from "@/engine/turn/entry";
import { READ_OUTPUT } from "./shape-output";
import type { Tool } from "./tool";

const declarations = new WeakMap<object, LanguageModelV3FunctionTool>();

function schemaOf(input: z.ZodType): JSONSchema7 {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, {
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
  return inputSchema as JSONSchema7;
}

export function declarationOf<Context>(tool: Tool<Context>): LanguageModelV3FunctionTool {
  // Not by the tool itself, since turns wrap tools in copies.
  const key = tool.added?.parameters ?? tool.input;
  const known = declarations.get(key);
  const description = tool.untrusted ? asOutside(tool.description) : tool.description;
  if (known?.name === tool.name && known.description === description) return known;
  const declaration: LanguageModelV3FunctionTool = {
    type: "function",
    name: tool.name,
    description,
    inputSchema: known?.inputSchema ?? tool.added?.parameters() ?? schemaOf(tool.input),
  };
  declarations.set(key, declaration);
  return declaration;
}

export const isAlwaysDeclared = <Context>({ core, added }: Tool<Context>) => Boolean(core || added?.atHand);

/** The first of `wanted` that a prompt has room for. A user's own tools have their own room, and crowd out none of a0p's. */
export function withinRoom<Context>(
  tools: readonly Tool<Context>[],
  wanted: readonly Tool<Context>[],
): Tool<Context>[] {
  // A task that fits on the web must fit in a chat app.
  const taken = tools.filter(({ core, forSurfaces }) => core && !forSurfaces).length;
  const room = Math.max(0, LIMITS.declaredTools - taken);
  const kept = [
    ...wanted.filter(({ added }) => !added).slice(0, room),
    ...wanted.filter(({ added }) => added).slice(0, LIMITS.addedTools.found),
  ];
  return wanted.filter((tool) => kept.includes(tool));
}

/** The core tools, then those that the conversation most recently found or used, up to the limit. */
export function declareTools<Context>(
  tools: readonly Tool<Context>[],
  calls: readonly Pick<ToolPart, "name" | "reveals">[],
): LanguageModelV3FunctionTool[] {
  const others = tools.filter((tool) => !isAlwaysDeclared(tool));
  const newestFirst = calls.toReversed().flatMap((call) => [...(call.reveals ?? []), call.name]);
  const wanted = withinRoom(
    tools,
    [...new Set(newestFirst)].flatMap((name) => others.find((tool) => tool.name === name) ?? []),
  );
  // In the registry's order, so that the same set is always the same bytes.
  return [...tools.filter(isAlwaysDeclared), ...others.filter((tool) => wanted.includes(tool))].map(
    declarationOf,
  );
}

/** A shortened result reveals the tool that pages through it, which is no find. */
export const foundTools = ({ reveals = [] }: ToolPart) => reveals.some((name) => name !== READ_OUTPUT);
