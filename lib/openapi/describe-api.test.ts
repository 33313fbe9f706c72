import { readdirSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { beforeAll, expect, it } from "vitest";
import { z } from "zod";
import { ROUTE_FILES } from "@/app/route-files";
import { route } from "@/lib/http/route";
import { withChatApp } from "@/tests/support/chat-app";
import { describeApi } from "./describe-api";

const the = withChatApp();
let api;
let operations;

beforeAll(async () => {
  api = await (await the.app.api("/api/openapi.json")).json();
  operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      ...operation,
    })),
  );
});
const namesOf = (matches) => operations.filter(matches).map(({ name }) => name);

it("is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(api)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

it("holds every method of every route file", async () => {
  const files = readdirSync("app", { recursive: true }).filter(
    (file) => /\/route\.\w+$/.test(file) && !file.includes("unknown]"),
  );
  const expected = [];
  for (const file of files) {
    const path = `/${file.replace(/\/route\.\w+$/, "")}`.replace(/\[\.*/g, "{").replaceAll("]", "}");
    const exported = Object.keys(await import(`${process.cwd()}/app/${file}`));
    expected.push(...exported.filter((name) => /^[A-Z]+$/.test(name)).map((method) => `${method} ${path}`));
  }
  expect(namesOf(() => true).sort()).toEqual(expected.sort());
});

it("says what each route replies with", () => {
  expect(namesOf(({ responses }) => Object.keys(responses[200].content).length === 0)).toEqual([]);
});

it("marks the public routes, the owner's, uploads and streams", () => {
  expect(namesOf(({ security }) => security?.length === 0)).toEqual([
    "GET /api/auth/{nextauth}",
    "POST /api/auth/{nextauth}",
    "POST /api/bridge/calls/{id}",
    "GET /api/health",
    "GET /api/inngest",
    "POST /api/inngest",
    "PUT /api/inngest",
    "POST /api/nango",
    "GET /api/prometheus",
    "GET /api/ready",
    "POST /api/stripe/webhook",
    "POST /api/surfaces/{surface}/webhook",
    "POST /api/webhooks/{secret}",
    "GET /llms.txt",
    "GET /welcome",
  ]);
  expect(namesOf((operation) => operation["x-owner-only"])).toContain("POST /api/admin/users");
  expect(namesOf(({ requestBody }) => requestBody?.content["multipart/form-data"])).toContain(
    "POST /api/attachments",
  );
  expect(namesOf(({ responses }) => responses[200].content["text/event-stream"])).toContain(
    "POST /v1/chat/completions",
  );
  expect(api.paths["/api/chat"].post.requestBody.content["application/json"].schema.required).toContain("id");
  expect(api.paths["/api/chat"].get.parameters).toContainEqual(
    expect.objectContaining({ name: "limit", in: "query" }),
  );
});

it("gives only examples that their routes accept", async () => {
  const specs = (await Promise.all(Object.values(ROUTE_FILES).map((load) => load())))
    .flatMap(Object.values)
    .map(({ spec }) => spec);
  const withExamples = specs.filter((spec) => spec?.example);
  expect(withExamples.length).toBeGreaterThan(4);
  for (const { body, example } of withExamples) body.parse(example);
});

it("keeps the references of schemas that hold themselves", async () => {
  const tree = z.object({
    get branches() {
      return z.array(tree);
    },
  });
  const POST = route({ summary: "Trees", body: tree, reply: z.object({ any: z.json(), tree }) }, () => {});
  const described = JSON.stringify(await describeApi({ "./api/trees/route.ts": async () => ({ POST }) }));
  expect(await new Validator().validate(JSON.parse(described))).toEqual({ valid: true });
  expect(described).not.toMatch(/"#"|\$defs/);
});
