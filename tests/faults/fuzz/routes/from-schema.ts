import fc from "fast-check";
import { AWKWARD_TEXTS, awkwardNumber } from "../awkward";

const MOST_ITEMS = 3;
const LONGEST_TEXT = 20_000;

/** The fitting ones of `some`, as one of several choices. */
const among = (some, weight) => (some.length > 0 ? [{ weight, arbitrary: fc.constantFrom(...some) }] : []);

function texts({ minLength = 0, maxLength = LONGEST_TEXT, pattern, format }, known: unknown[]) {
  if (format === "date-time") {
    const [min, max] = [new Date("0000-01-01"), new Date("9999-12-31")];
    return fc.date({ min, max, noInvalidDate: true }).map((date) => date.toISOString());
  }
  const shape = pattern && new RegExp(pattern, pattern.includes("\\p{") ? "u" : "");
  const fits = (text) =>
    typeof text === "string" &&
    text.length >= minLength &&
    text.length <= maxLength &&
    (!shape || shape.test(text));
  const longest = ["a", "😀"].map((sign) => sign.repeat(Math.min(maxLength, LONGEST_TEXT) / sign.length));
  const plain = fc.string({ unit: "grapheme", minLength, maxLength: Math.min(maxLength, minLength + 12) });
  return fc.oneof(
    // fast-check cannot write to a pattern that looks ahead.
    shape && !/\(\?[!=]|\\p/.test(pattern) ? fc.stringMatching(shape) : plain,
    ...among(known.filter(fits), 6),
    ...among([...AWKWARD_TEXTS, ...longest].filter(fits), 3),
  );
}

function numbers({ type, minimum = -1e308, maximum = 1e308 }) {
  const within = (number) =>
    Math.min(maximum, Math.max(minimum, type === "integer" ? Math.round(number) : number));
  return fc.oneof(fc.constantFrom(minimum, maximum), fc.nat(10), fc.nat(1000), awkwardNumber).map(within);
}

function objects({ properties = {}, required = [], additionalProperties, propertyNames }, known) {
  const fields = Object.entries(properties).map(([name, schema]) => [name, fromSchema(schema, known, name)]);
  if (fields.length === 0 && additionalProperties !== false) {
    const keys = fromSchema({ type: "string", ...propertyNames }, known).map(String);
    return fc.dictionary(keys, fromSchema(additionalProperties ?? {}, known), {
      maxKeys: MOST_ITEMS,
      noNullPrototype: true,
    });
  }
  // With many optional fields at once, one or another would nearly always be refused.
  const optional = Object.keys(properties).filter((name) => !required.includes(name));
  return fc
    .subarray(optional, { maxLength: Math.min(optional.length, 4) })
    .chain((chosen) =>
      fc.record(Object.fromEntries(fields.filter(([name]) => [...required, ...chosen].includes(name)))),
    );
}

/** Values that fit a JSON Schema, often at its edges. `known` gives values that mean something in a field of that name. */
export function fromSchema(schema, known: (name: string) => unknown[], name = ""): fc.Arbitrary<unknown> {
  const choices =
    schema.anyOf ??
    schema.oneOf ??
    (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) return fc.oneof(...choices.map((choice) => fromSchema(choice, known, name)));
  if ("const" in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  switch (schema.type) {
    case "string":
      return texts(schema, known(name));
    case "integer":
    case "number":
      return numbers(schema);
    case "boolean":
      return fc.boolean();
    case "null":
      return fc.constant(null);
    case "array": {
      const { items = {}, minItems: minLength = 0, maxItems = MOST_ITEMS } = schema;
      const maxLength = Math.max(minLength, Math.min(maxItems, MOST_ITEMS));
      return fc.array(fromSchema(items, known, name), { minLength, maxLength });
    }
    case "object":
      return objects(schema, known);
    default:
      return fc.jsonValue({ maxDepth: 2 });
  }
}
