import type { Schema } from "./document";

export interface Field {
  /** Such as `messages[].role`. */
  name: string;
  type: string;
  required?: boolean;
  notes: string;
}

export const asSchema = (value: unknown): Schema => (typeof value === "object" ? (value as Schema) : {});

/** The shapes that a value may take, with nested unions laid flat. */
export function choicesOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.map(asSchema).flatMap(choicesOf) ?? [schema];
}

function typeOf(choices: Schema[]): string {
  const names = choices.flatMap((choice) => {
    if ("const" in choice) return JSON.stringify(choice.const);
    if (choice.enum) return choice.enum.map((value) => JSON.stringify(value));
    if (choice.type === "array") {
      const item = typeOf(choicesOf(asSchema(choice.items ?? {})));
      return `list of ${item.replace(/^(object|string|number|integer)$/, "$1s")}`;
    }
    return choice.format ?? choice.type ?? "any";
  });
  return [...new Set(names)].join(" | ");
}

const figure = (value: number) => value.toLocaleString("en");

function limitsOf({ minimum, maximum, maxLength }: Schema): string[] {
  if (maxLength !== undefined) return [`At most ${figure(maxLength)} characters`];
  return minimum !== undefined && maximum !== undefined ? [`${figure(minimum)} to ${figure(maximum)}`] : [];
}

export function describeField(name: string, schemas: Schema[], required?: boolean): Field {
  const choices = schemas.flatMap(choicesOf);
  const notes = [
    ...[...schemas, ...choices].flatMap(({ description }) => description ?? []),
    ...choices.flatMap(limitsOf),
    ...schemas.flatMap((schema) => ("default" in schema ? `Default: ${JSON.stringify(schema.default)}` : [])),
  ];
  return { name, type: typeOf(choices), required, notes: [...new Set(notes)].join(". ") };
}

/** One row for each field at any depth. Where a value has several shapes, it is required only if all of them ask for it. */
export function fieldsOf(schemas: Schema[], path = ""): Field[] {
  const choices = schemas.flatMap(choicesOf);
  const objects = choices.filter(({ properties }) => properties);
  const names = new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
  const items = choices.flatMap(({ items }) => (items ? [asSchema(items)] : []));
  return [
    ...[...names].flatMap((key) => {
      const name = path ? `${path}.${key}` : key;
      const shapes = objects.flatMap(({ properties }) =>
        properties?.[key] ? [asSchema(properties[key])] : [],
      );
      const required = objects.every((object) => object.required?.includes(key));
      return [describeField(name, shapes, required), ...fieldsOf(shapes, name)];
    }),
    ...(items.length > 0 ? fieldsOf(items, `${path}[]`) : []),
  ];
}
