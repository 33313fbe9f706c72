import { schemaBreaks } from "./schema-breaks";

/** Compares what both have under one name, and reports what only `was` has. */
const eachKept = (was, is, label: (name: string) => string, compare): string[] =>
  Object.entries(was ?? {}).flatMap(([name, old]) =>
    is?.[name] ? compare(old, is[name], label(name)) : `${label(name)} is gone`,
  );

const byPlace = (parameters = []) =>
  Object.fromEntries(parameters.map((each) => [`${each.in} ${each.name}`, each]));
const operationsOf = ({ paths }) =>
  Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ),
  );

/** What the OpenAPI document `after` breaks for a program that was written against `before`. Additions break nothing. */
export function apiBreaks(before, after): string[] {
  const schemas = (side) => (was, is, at) =>
    schemaBreaks(was.schema ?? true, is.schema ?? true, { side, before, after, at });
  const contents = (side, was, is, at) =>
    eachKept(was?.content, is?.content, (type) => `${at} ${type}`, schemas(side));

  function requestBreaks(was, is, at) {
    const [had, has] = [byPlace(was.parameters), byPlace(is.parameters)];
    const demanded = Object.keys(has).filter((name) => has[name].required && !had[name]?.required);
    if (is.requestBody?.required && !was.requestBody?.required) demanded.push("body");
    if (was.security?.length === 0 && is.security?.length !== 0) demanded.push("a token");
    if (is["x-owner-only"] && !was["x-owner-only"]) demanded.push("the owner");
    return [
      ...eachKept(had, has, (name) => `${at} ${name}`, schemas("request")),
      ...contents("request", was.requestBody, is.requestBody, `${at} body`),
      ...demanded.map((what) => `${at} now requires ${what}`),
    ];
  }

  const replyBreaks = (was, is, at) => [
    ...contents("reply", was, is, at),
    ...eachKept(was.headers, is.headers, (name) => `${at} header ${name}`, schemas("reply")),
  ];

  const found = eachKept(operationsOf(before), operationsOf(after), String, (was, is, at) => [
    ...requestBreaks(was, is, at),
    ...eachKept(was.responses, is.responses, (status) => `${at} ${status}`, replyBreaks),
  ]);
  return [...new Set(found)];
}
