import fc from "fast-check";
import { awkwardText, toJson } from "../awkward";
import { mutatedTexts, mutatedValues } from "../mutate";
import { historyFiles, skillFiles } from "../samples";
import { fromSchema } from "./from-schema";
import { pinAddresses } from "./pin-addresses";

const JSON_TYPE = "application/json";
const WRONG_TYPES = [
  "text/plain",
  "multipart/form-data",
  "multipart/form-data; boundary=x",
  "application/x-www-form-urlencoded",
  "application/json; charset=utf-16",
  ";",
];
const NOT_JSON = [
  "",
  "{",
  "[",
  "null",
  "[]",
  '"text"',
  "1",
  "{}{}",
  '{"a":1,}',
  '{"__proto__":{"a":1}}',
  "\ufeff{}",
  "a=1",
  "--x\r\n",
  Buffer.from([0x22, 0xff, 0x22]),
];
const BAD_ESCAPES = ["%", "%zz", "%00", "%ff", "%ED%A0%80", "%2F", "%2e%2e%2f"];

const mostly = (usual, ...rare) => fc.oneof({ weight: 2 * rare.length, arbitrary: usual }, ...rare);
const escaped = (value) => encodeURIComponent(`${value}`.toWellFormed().slice(0, 1000));

/** A parameter as it stands in an address. A real object's id is the usual one. */
function parameterValues({ name, schema, in: where }, example, known) {
  const fitting = fromSchema(schema, known, name).map(escaped);
  const real = example[where === "path" ? "params" : "query"]?.[name];
  const usual =
    real === undefined ? fitting : fc.oneof({ weight: 5, arbitrary: fc.constant(escaped(real)) }, fitting);
  const values = mostly(
    usual,
    fc.oneof(awkwardText.map(escaped), awkwardText.map(escaped), fc.constantFrom(...BAD_ESCAPES)),
  );
  // These would make it the address of another route.
  return where === "path" ? values.filter((value) => !/^\.{0,2}$/.test(value)) : values;
}

const headerValues = fc.oneof(
  fc.constantFrom("text/event-stream", "1", "9".repeat(30), "é", "v1,AAAA", "t=1,v1=00"),
  fc.string(),
);

const wrongBodies = fc.record({
  type: fc.constantFrom(JSON_TYPE, ...WRONG_TYPES),
  body: fc.constantFrom(...NOT_JSON),
});

function jsonBodies({ schema, example }, { input }, { known, site }) {
  const examples = [example, input].filter(Boolean).map((each) => fc.constant(each));
  const generated = fromSchema(schema, known);
  // An example passes the checks that a schema does not show, and so takes a generated field further in.
  const blended = examples.map((each) =>
    fc.tuple(each, generated, fc.nat()).map(([base, other, n]) => {
      const fields = Object.entries(other ?? {});
      return { ...base, ...Object.fromEntries(fields.slice(n % fields.length).slice(0, 2)) };
    }),
  );
  const valid = fc.oneof(generated, ...blended);
  const pinned = (values) => values.map((value) => toJson(pinAddresses(value, site)));
  const sent = (bodies, type = fc.constant(JSON_TYPE)) => fc.record({ type, body: bodies });
  return fc.oneof(
    { weight: 6, arbitrary: sent(pinned(valid)) },
    { weight: 4, arbitrary: sent(pinned(mutatedValues(fc.oneof(valid, ...examples)))) },
    fc.oneof(wrongBodies, sent(pinned(valid), fc.constantFrom(...WRONG_TYPES))),
  );
}

const BOUNDARY = "fuzz-boundary";

function uploads({ schema }) {
  const [field] = Object.keys(schema.properties);
  const head = (name) =>
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${field}"; filename="${name}"\r\n\r\n`;
  const part = fc.oneof(historyFiles, skillFiles).chain(({ name, bytes }) => {
    const heads = mostly(
      fc.constant(head(name)),
      awkwardText.map((text) => head(text + name)),
      mutatedTexts(fc.constant(head(name)), ["\r\n", '"', ";", "*=utf-8''%"]),
    );
    return heads.map((text) => Buffer.concat([Buffer.from(text), bytes, Buffer.from("\r\n")]));
  });
  const ending = mostly(fc.constant(`--${BOUNDARY}--\r\n`), fc.constantFrom("", `--${BOUNDARY}`));
  const body = fc
    .tuple(fc.array(part, { minLength: 1, maxLength: 2 }), ending)
    .map(([parts, end]) => Buffer.concat([...parts, Buffer.from(end)]));
  return fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({ type: fc.constant(`multipart/form-data; boundary=${BOUNDARY}`), body }),
    },
    wrongBodies,
  );
}

function bodiesFor({ method, requestBody }, example, stage) {
  const { [JSON_TYPE]: json, "multipart/form-data": form } = requestBody?.content ?? {};
  if (json) return jsonBodies(json, example, stage);
  if (form) return uploads(form);
  return method === "GET" ? fc.constant({}) : fc.oneof(fc.constant({}), wrongBodies);
}

/** Requests to one operation of the OpenAPI document: valid ones, nearly valid ones, and some that are not even JSON. */
export function requestsFor(operation, stage) {
  const { method, path, parameters = [] } = operation;
  const [example = {}] = [stage.cases[`${method} ${path.replace(/\{(\w+)\}/g, "[$1]")}`] ?? []].flat();
  const valuesIn = (where) => {
    const some = parameters.filter((parameter) => parameter.in === where);
    const valuesOf = (parameter) =>
      where === "header" ? headerValues : parameterValues(parameter, example, stage.known);
    const requiredKeys = some.filter(({ required }) => required).map(({ name }) => name);
    return fc.record(Object.fromEntries(some.map((parameter) => [parameter.name, valuesOf(parameter)])), {
      requiredKeys,
    });
  };
  return fc
    .tuple(valuesIn("path"), valuesIn("query"), valuesIn("header"), bodiesFor(operation, example, stage))
    .map(([params, query, headers, { type, body }]) => {
      const search = Object.entries(query).map((pair) => pair.join("="));
      const address =
        path.replace(/\{(\w+)\}/g, (_, name) => params[name]) +
        (search.length > 0 ? `?${search.join("&")}` : "");
      return { address, method, body, headers: { ...headers, ...(type && { "content-type": type }) } };
    });
}
