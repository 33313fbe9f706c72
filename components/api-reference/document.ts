import type { z } from "zod";

// The parts of a0p's OpenAPI document that the page shows.

export type Schema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema?: Schema; example?: unknown }>;

interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security?: [];
  "x-owner-only"?: boolean;
  parameters: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<
    string,
    { description: string; content?: Content; headers?: Record<string, { description: string }> }
  >;
}

export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>;
}

export type Endpoint = Operation & { method: string; path: string };

/** What most readers come for. */
const FIRST = ["OpenAI-compatible", "Chat", "Plain models"];
const rank = (group: string) => (FIRST.includes(group) ? FIRST.indexOf(group) : FIRST.length);

/** The endpoints that hold every word of the filter, by group. */
export function groupEndpoints({ paths }: ApiDocument, filter: string): [string, Endpoint[]][] {
  const words = filter.toLowerCase().split(/\s+/);
  const groups = new Map<string, Endpoint[]>();
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const [group = ""] = operation.tags;
      const text = `${method} ${path} ${group} ${operation.summary}`.toLowerCase();
      if (!words.every((word) => text.includes(word))) continue;
      groups.set(group, [...(groups.get(group) ?? []), { ...operation, method: method.toUpperCase(), path }]);
    }
  }
  return [...groups].sort(([a], [b]) => rank(a) - rank(b));
}
