import type { Speech } from "@/engine/import/conversation";
import { isMap } from "@/engine/is-map";
import { clipLine } from "@/engine/text/clip";

// Exports change shape without notice, so each field is read by itself, and one of the wrong type is absent.

export type Fields = Record<string, unknown>;

export const isFields = isMap;

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const stringOf = (value: unknown) => (typeof value === "string" && value.trim() ? value : undefined);

export const idOf = (value: unknown) => (typeof value === "number" ? String(value) : stringOf(value));

export function nameOf(value: unknown): string | undefined {
  const name = stringOf(value);
  return name && clipLine(name, 80);
}

const YEAR_3000 = 32_503_680_000_000;
const WITHOUT_ZONE = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)$/;

/** From seconds, milliseconds or microseconds since 1970, or a written date. One without a zone is UTC. */
export function timeOf(value: unknown): number | undefined {
  let time = typeof value === "number" || stringOf(value) ? Number(value) : Number.NaN;
  if (time < YEAR_3000 / 1000) time *= 1000;
  else if (time > YEAR_3000) time /= 1000;
  if (Number.isNaN(time) && typeof value === "string" && /\d{4}/.test(value))
    time = Date.parse(value.trim().replace(WITHOUT_ZONE, "$1T$2Z"));
  return time > 0 && time < YEAR_3000 ? Math.round(time) : undefined;
}

const TEXT_BLOCKS = new Set<unknown>([undefined, "text", "input_text", "output_text"]);

/** The texts of a string, or of a list of strings and blocks. Thinking, images and tool calls give none. */
export function textsOf(content: unknown): string[] {
  return (Array.isArray(content) ? content : [content]).flatMap((block) => {
    if (!isFields(block)) return stringOf(block) ?? [];
    return (TEXT_BLOCKS.has(block.type) && !block.thought && stringOf(block.text)) || [];
  });
}

export function speechOf(
  role: unknown,
  texts: readonly string[],
  details: Omit<Speech, "role" | "text">,
): Speech | undefined {
  const text = texts.filter((each) => each.trim()).join("\n\n");
  return text && (role === "user" || role === "assistant") ? { role, text, ...details } : undefined;
}

const OUTSIDE_TOOL = /web|brows|fetch|mail|^mcp/i;

export const isOutsideTool = (name: unknown) => typeof name === "string" && OUTSIDE_TOOL.test(name);

/** One of these blocks calls a tool that reads the web or mail, or cites what such a tool found. */
export function readsOutside(content: unknown): boolean {
  return listOf(content)
    .map(fieldsOf)
    .some(
      (block) =>
        isOutsideTool(block.name ?? fieldsOf(block.function).name) ||
        listOf(block.citations ?? block.annotations).length > 0,
    );
}
