import type { Route } from "@/lib/http/route";
import { version } from "@/package.json";
import { describeOperation } from "./describe-operation";
import { createSchemas } from "./schemas";

const METHODS = ["get", "post", "put", "patch", "delete"];
/** The files that answer every path that is no route. */
const NO_ROUTE = "[...unknown]";

/** `./api/chat/[id]/route.ts` is `/api/chat/{id}`. */
const pathOf = (file: string) =>
  file.replace(/^\.|\/\([^/]+\)|\/route\.ts$/g, "").replace(/\[+(?:\.\.\.)?(\w+)\]+/g, "{$1}");

/** The OpenAPI document of these route files, made from the specs that the route door enforces. */
export async function describeApi(files: Record<string, () => Promise<Record<string, unknown>>>) {
  const schemas = createSchemas();
  const paths: Record<string, Record<string, unknown>> = {};
  const routes = Object.entries(files)
    .filter(([file]) => !file.includes(NO_ROUTE))
    .map(([file, load]) => ({ path: pathOf(file), load }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, load } of routes) {
    const handlers = await load();
    const operations = METHODS.flatMap((method) => {
      const handler = handlers[method.toUpperCase()] as Route | undefined;
      return handler ? [[method, describeOperation(method, path, handler.spec, schemas)]] : [];
    });
    paths[path] = Object.fromEntries(operations);
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "a0p",
      version,
      description: "A self-hosted AI agent. A reply may hold more fields than are named here.",
    },
    security: [{ token: [] }],
    paths,
    components: {
      schemas: schemas.named,
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "From the Account page or `a0p token`. A signed-in browser needs none.",
        },
      },
    },
  };
}
