import type { Endpoint, Schema } from "./document";
import { asSchema, choicesOf } from "./fields";

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** The least that the schema asks for. Text that the reader has to supply is its field's name in capitals. */
function sampleOf(schema: Schema, name: string): unknown {
  const [shape = {}] = choicesOf(schema);
  const given = shape.default ?? shape.const ?? shape.enum?.[0];
  if (given !== undefined) return given;
  if (shape.type === "array") return [sampleOf(asSchema(shape.items ?? {}), name)];
  if (shape.type === "boolean") return true;
  if (shape.type === "number" || shape.type === "integer") return Math.max(shape.minimum ?? 1, 1);
  if (shape.type !== "object") return name.toUpperCase();
  return Object.fromEntries(
    (shape.required ?? []).map((key) => [key, sampleOf(asSchema(shape.properties?.[key] ?? {}), key)]),
  );
}

export function curlCommand(
  origin: string,
  { method, path, parameters, security, requestBody, responses }: Endpoint,
): string {
  const query = parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name, schema }) => `${name}=${sampleOf(schema, name)}`);
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase());
  const url = origin + filled + (query.length > 0 ? `?${query.join("&")}` : "");
  const json = requestBody?.content["application/json"];
  const form = requestBody?.content["multipart/form-data"];
  const streams = responses[200]?.content?.["text/event-stream"];
  return [
    ["curl", streams && "-N", method !== "GET" && `-X ${method}`, quoted(url)].filter(Boolean).join(" "),
    !security && '-H "Authorization: Bearer $A0P_TOKEN"',
    json && "-H 'Content-Type: application/json'",
    json && `-d ${quoted(JSON.stringify(json.example ?? sampleOf(json.schema ?? {}, "")))}`,
    form && `-F ${form.schema?.required?.[0]}=@FILE`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}
