import { capitalised } from "@/engine/text/capitalised";
import { ERRORS } from "@/lib/http/failure";
import type { Route } from "@/lib/http/route";
import type { JsonSchema, Schemas } from "./schemas";

type Spec = Route["spec"];

const JSON_TYPE = "application/json";
const TEXT = { type: "string" };

function parametersOf(path: string, { params, query, headers }: Spec, id: string, schemas: Schemas) {
  const [inPath, inQuery] = [params, query].map(
    (schema, at): JsonSchema => (schema ? schemas.inline(schema, `${id}Fields${at}`) : {}),
  );
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
      name,
      in: "path",
      required: true,
      schema: inPath?.properties?.[name] ?? TEXT,
    })),
    ...Object.entries(inQuery?.properties ?? {}).map(([name, schema]) => ({
      name,
      in: "query",
      required: inQuery?.required?.includes(name) ?? false,
      schema,
    })),
    ...Object.entries(headers?.request ?? {}).map(([name, description]) => ({
      name,
      in: "header",
      description,
      schema: TEXT,
    })),
  ];
}

function requestBodyOf({ body, upload, example }: Spec, id: string, schemas: Schemas) {
  if (body) {
    const content = { [JSON_TYPE]: { schema: schemas.inline(body, `${id}Body`), example } };
    return { required: !body.safeParse({}).success, content };
  }
  if (!upload) return undefined;
  const files = { type: "array", items: { type: "string", format: "binary" } };
  const schema = { type: "object", properties: { [upload]: files }, required: [upload] };
  return { required: true, content: { "multipart/form-data": { schema } } };
}

function successesOf({ reply, events, download, empty, headers }: Spec, id: string, schemas: Schemas) {
  const content = {
    ...(reply && { [JSON_TYPE]: { schema: schemas.inline(reply, `${id}Reply`) } }),
    ...(events && { "text/event-stream": { schema: schemas.inline(events, `${id}Event`) } }),
    ...(download && { [download]: {} }),
  };
  const sent = Object.entries(headers?.reply ?? {}).map(([name, description]) => [
    name,
    { description, schema: TEXT },
  ]);
  const description = events ? "Success. In a stream, the schema is of each event's `data`." : "Success";
  return {
    200: { description, content, headers: headers?.reply && Object.fromEntries(sent) },
    ...(empty && { 204: { description: empty } }),
  };
}

/** What the route door itself can answer, given the spec. */
function failuresOf(spec: Spec, schemas: Schemas) {
  const { access, params, query, body, upload, errors = ERRORS } = spec;
  const reasons = {
    400: (body || upload) && "The body cannot be read",
    401: access !== "public" && "No valid token or session",
    403: access === "owner" && "The caller is not the owner",
    404: params && "It does not exist, or is another user's",
    413: (body || upload) && "The request is too large",
    422: (params || query || body) && "A field is not valid; the message names it",
    429: access !== "public" && "Too many requests, or the budget is spent",
    default: "Any other failure",
  };
  const content = { [JSON_TYPE]: { schema: schemas.shared(errors.schema, errors.name) } };
  return Object.fromEntries(
    Object.entries(reasons).flatMap(([status, description]) =>
      description ? [[status, { description, content }]] : [],
    ),
  );
}

const GROUPS: Record<string, string> = {
  v1: "OpenAI-compatible",
  ai: "Plain models",
  subcore: "SubCore",
  "openapi.json": "Reference",
};

export function describeOperation(method: string, path: string, spec: Spec, schemas: Schemas) {
  const segments = path.split("/").filter((segment) => segment && segment !== "api");
  const words =
    segments
      .join(" ")
      .replaceAll("{", "by ")
      .match(/[a-z\d]+/gi) ?? [];
  const id = method + words.map(capitalised).join("");
  const [group = ""] = segments;
  const ownerOnly = spec.access === "owner";
  return {
    operationId: id,
    tags: [GROUPS[group] ?? capitalised(group.replaceAll("-", " "))],
    summary: spec.summary,
    description:
      [spec.description, ownerOnly && "Only the owner may call it."].filter(Boolean).join(" ") || undefined,
    security: spec.access === "public" ? [] : undefined,
    "x-owner-only": ownerOnly || undefined,
    parameters: parametersOf(path, spec, id, schemas),
    requestBody: requestBodyOf(spec, id, schemas),
    responses: { ...successesOf(spec, id, schemas), ...failuresOf(spec, schemas) },
  };
}
