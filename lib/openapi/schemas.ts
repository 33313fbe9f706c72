import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** As input, an object may hold more fields than it names, which is true of replies too. */
function convert(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === "date")
        Object.assign(jsonSchema, { type: "string", format: "date-time" });
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
}

/** Turns Zod schemas into a document's, and gathers those that have to be referred to by name. */
export function createSchemas() {
  const named: Record<string, JsonSchema> = {};
  const pointer = (name: string) => `#/components/schemas/${name}`;

  /** A schema that holds itself points at its own root or `$defs`, and in a document "#" is the document. */
  function inline(schema: z.ZodType, name: string): JsonSchema {
    let holdsItself = false;
    const {
      $schema: _dialect,
      $defs = {},
      ...root
    }: JsonSchema = JSON.parse(JSON.stringify(convert(schema)), (key, value) => {
      if (key !== "$ref" || typeof value !== "string") return value;
      holdsItself ||= value === "#";
      return pointer(value.replace("#/$defs/", `${name}.`).replace("#", name));
    });
    for (const [key, definition] of Object.entries($defs)) named[`${name}.${key}`] = definition;
    if (holdsItself) named[name] = root;
    return root;
  }

  function shared(schema: z.ZodType, name: string): JsonSchema {
    named[name] ??= inline(schema, name);
    return { $ref: pointer(name) };
  }
  return { named, inline, shared };
}

export type Schemas = ReturnType<typeof createSchemas>;
