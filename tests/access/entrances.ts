import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@/cli/root";
import { builtActions, builtEntries } from "../support/built-app";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
const CODE_OF = { 401: "unauthenticated", 403: "forbidden", 404: "not_found", 429: "rate_limited" };
const PARAMETER = /\[+(?:\.\.\.)?(\w+)\]+/g;

const parametersOf = (path) => [...path.matchAll(PARAMETER)].map(([, name]) => name);

function addressOf(path, { params = {}, query }) {
  const filled = path.replace(PARAMETER, (_, name) => encodeURIComponent(params[name] ?? "x"));
  return query ? `${filled}?${new URLSearchParams(query)}` : filled;
}

function route(method, path, spec) {
  return {
    name: `${method} ${path}`,
    kind: "route",
    method,
    spec,
    parameters: parametersOf(path),
    async call(who, call = {}, headers = {}) {
      const response = await who.fetch(addressOf(path, call), {
        method,
        json: call.input,
        ...(call.form && { body: call.form }),
        headers,
      });
      const outcome = response.ok ? "ok" : (CODE_OF[response.status] ?? response.status);
      return { outcome, text: await response.text(), response };
    },
  };
}

/** Once a page has begun to stream, a redirect or a 404 is a mark in its body, not a status. */
function pageOutcome({ status, headers }, text) {
  if (headers.get("location") === "/sign-in" || text.includes("NEXT_REDIRECT;replace;/sign-in;"))
    return "unauthenticated";
  if (status === 404 || text.includes("NEXT_HTTP_ERROR_FALLBACK;404")) return "not_found";
  return status === 200 && !/\d+:E\{/.test(text) ? "ok" : `failed (${status})`;
}

/** A router state that claims to hold every layout above the page, so that Next renders none of them. */
function holdingEveryLayout(file, { params = {} }) {
  const segments = file
    .split("/")
    .slice(0, -1)
    .map((segment) => {
      const [name] = parametersOf(segment);
      return name ? [name, params[name] ?? "x", "d", null] : segment;
    });
  const tree = segments.reduceRight(
    (children, segment) => [segment, { children }],
    ["__PAGE__", {}, null, "refetch"],
  );
  return { rsc: "1", "next-router-state-tree": encodeURIComponent(JSON.stringify(tree)) };
}

function page(file, path) {
  async function call(who, call = {}, headers = {}) {
    let response = await who.fetch(addressOf(path, call), { headers });
    // Next sends a router's request on to an address with a digest of its headers.
    const location = response.headers.get("location");
    if (location?.includes("_rsc")) response = await who.fetch(location, { headers });
    const text = await response.text();
    return { outcome: pageOutcome(response, text), text, response };
  }
  return {
    name: `page ${path}`,
    kind: "page",
    parameters: parametersOf(path),
    call,
    callWithoutLayouts: (who, sent = {}) => call(who, sent, holdingEveryLayout(file, sent)),
  };
}

function action(built) {
  return {
    name: `action ${built.name}`,
    kind: "action",
    parameters: [],
    async call(who, { input } = {}, headers = {}) {
      const { ok, redirect, error, text, response } = await who.act(built, input, headers);
      return {
        outcome: ok || redirect ? "ok" : (error?.code ?? `failed (${response.status})`),
        text,
        response,
      };
    },
  };
}

async function routesAt(file, path) {
  const source = ["ts", "tsx", "js", "jsx"]
    .map((ending) => join(ROOT, "app", `${file}.${ending}`))
    .find(existsSync);
  // Next makes a route of a manifest or an icon, too.
  if (!source) return [route("GET", path)];
  const handlers = await import(source);
  return METHODS.filter((method) => method in handlers).map((method) =>
    route(method, path, handlers[method].spec),
  );
}

/** Every way in that the build has, each with a `call` that sends what a browser would. */
export async function findEntrances() {
  const entries = await Promise.all(
    builtEntries().map(({ file, path }) =>
      file.endsWith("/page") ? page(file, path) : routesAt(file, path),
    ),
  );
  return [...entries.flat(), ...builtActions().map(action)];
}

/** Page and route files that the build does not list, and which the walk would therefore miss. */
export function filesNotBuilt() {
  const built = new Set(builtEntries().map(({ file }) => file));
  return readdirSync(join(ROOT, "app"), { recursive: true })
    .flatMap((file) => /^(.*\/(?:page|route))\.[jt]sx?$/.exec(`/${file}`)?.[1] ?? [])
    .filter((file) => !built.has(file));
}
