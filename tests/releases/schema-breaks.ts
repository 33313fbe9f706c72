/** A program sends a request's values, and must cope with a reply's. */
type Side = "request" | "reply";

const AT_LEAST = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const AT_MOST = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];

const valuesOf = (schema) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);
const fitsIn = (type, wider) => !wider || type === wider || (type === "integer" && wider === "number");

/** A schema as a list of plain ones, each of one type or value. */
function variantsOf(schema, document) {
  if (schema === false || schema.not) return [];
  if (schema === true) return [{}];
  const { $ref, anyOf, oneOf, allOf, ...rest } = schema;
  const inner = (part) => variantsOf(part, document);
  if ($ref) return inner(document.components.schemas[$ref.split("/").at(-1)]);
  if (anyOf || oneOf) return (anyOf ?? oneOf).flatMap(inner);
  if (allOf)
    return allOf.map(inner).reduce((all, next) => all.flatMap((a) => next.map((b) => both(a, b))), [rest]);
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.enum ? schema.enum.map((value) => ({ ...schema, enum: [value] })) : [schema];
}

const both = (a, b) => ({
  ...a,
  ...b,
  properties: { ...a.properties, ...b.properties },
  required: [...(a.required ?? []), ...(b.required ?? [])],
});

function narrowings(was, is): string[] {
  const tighter = (keywords, sign) =>
    keywords.filter((word) => word in is && !(word in was && sign * (is[word] - was[word]) <= 0));
  const changed = ["pattern", "format", "multipleOf", "uniqueItems"].filter(
    (word) => is[word] && is[word] !== was[word],
  );
  return [...tighter(AT_LEAST, 1), ...tighter(AT_MOST, -1), ...changed].map(
    (word) => `has a narrower ${word}`,
  );
}

/** What the schema `is`, of the document `after`, breaks for a program that was written against `was`, of `before`. */
export function schemaBreaks(
  was,
  is,
  { side, before, after, at }: { side: Side; before; after; at: string },
) {
  const open = new Set<string>();

  function compare(was, is, at: string): string[] {
    // A schema may contain itself.
    const pair = (was.$ref || is.$ref) && JSON.stringify([was, is]);
    if (open.has(pair)) return [];
    if (pair) open.add(pair);
    const [olds, news] = [variantsOf(was, before), variantsOf(is, after)];
    const found = olds.flatMap((old) => {
      const tries = news.filter((each) => standsFor(old, each)).map((each) => compareAlike(old, each, at));
      const what = JSON.stringify(valuesOf(old)?.[0]) ?? old.type ?? "any value";
      // A reply that is never null any more breaks nobody.
      if (tries.length === 0)
        return side === "reply" && old.type === "null" ? [] : `${at} can no longer be ${what}`;
      return tries.sort((a, b) => a.length - b.length)[0];
    });
    const strangers = news.filter(
      (each) => side === "reply" && !olds.some((old) => fitsIn(each.type, old.type)),
    );
    open.delete(pair);
    return [...found, ...strangers.map(({ type = "any value" }) => `${at} can now be ${type}`)];
  }

  function standsFor(old, now): boolean {
    const [had, has] = [valuesOf(old), valuesOf(now)];
    if (had && has) return JSON.stringify(had) === JSON.stringify(has);
    return side === "request" ? !has && fitsIn(old.type, now.type) : fitsIn(now.type, old.type);
  }

  function compareAlike(was, is, at: string): string[] {
    const [needed, needs] = [was.required ?? [], is.required ?? []];
    const fields = Object.entries(was.properties ?? {}).flatMap(([name, field]) =>
      is.properties?.[name] ? compare(field, is.properties[name], `${at}.${name}`) : `${at}.${name} is gone`,
    );
    const places = (was.prefixItems ?? []).flatMap((item, index) =>
      compare(item, is.prefixItems?.[index] ?? is.items ?? true, `${at}[${index}]`),
    );
    const within = (word, suffix) =>
      word in was || word in is ? compare(was[word] ?? true, is[word] ?? true, at + suffix) : [];
    const shared = [...fields, ...places, ...within("items", "[]")];
    if (side === "reply") {
      const lost = needed.filter((name) => is.properties?.[name] && !needs.includes(name));
      const others =
        was.additionalProperties && is.additionalProperties ? within("additionalProperties", ".*") : [];
      return [...shared, ...others, ...lost.map((name) => `${at}.${name} may now be missing`)];
    }
    return [
      ...shared,
      ...within("additionalProperties", ".*"),
      ...(is.propertyNames
        ? compare(was.propertyNames ?? { type: "string" }, is.propertyNames, `${at}'s keys`)
        : []),
      ...needs.filter((name) => !needed.includes(name)).map((name) => `${at}.${name} is now required`),
      ...narrowings(was, is).map((what) => `${at} ${what}`),
    ];
  }

  return compare(was, is, at);
}
