import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ROUTE_FILES } from "@/app/route-files";
import { describeApi } from "@/lib/openapi/describe-api";
import { apiBreaks } from "./api-breaks";
import { RELEASES, readStored } from "./stored";

/** Breaks, as the test words them, that only refuse what never worked. Each needs its reason. */
const CORRECTIONS: Record<string, string> = {};

test.each(RELEASES)(
  "a program that was written against %s still works",
  async (release) => {
    const today = JSON.parse(JSON.stringify(await describeApi(ROUTE_FILES)));
    const released = readStored(release, "openapi");
    expect(Object.keys(released.paths).length).toBeGreaterThan(100);
    expect(apiBreaks(released, today).filter((found) => !(found in CORRECTIONS))).toEqual([]);
  },
  240_000,
);

describe("the checker", () => {
  const content = (schema, io) => ({
    content: { "application/json": { schema: z.toJSONSchema(schema, { io }) } },
  });
  const api = (operation) => ({ paths: { "/a": { post: operation } } });
  const taking = (schema) => api({ requestBody: content(z.object({ x: schema }), "input") });
  const giving = (schema) => api({ responses: { 200: content(z.object({ x: schema }), "output") } });
  const [text, number] = [z.string(), z.number()];
  const kind = (name, fields = {}) => z.object({ kind: z.literal(name), ...fields });

  test.each([
    ["is now required", text.optional(), text],
    ["x.b is now required", z.object({}), z.object({ b: text })],
    ["x.a is gone", z.object({ a: text.optional() }), z.object({})],
    ["can no longer be null", text.nullable(), text],
    ["can no longer be number", number, z.int()],
    ['can no longer be "b"', z.enum(["a", "b"]), z.enum(["a"])],
    ["can no longer be string", text, z.enum(["a"])],
    ["narrower maxLength", text.max(9), text.max(8)],
    ["narrower minimum", number, number.min(0)],
    ["narrower pattern", text, text.regex(/a/)],
    ["narrower maxItems", z.array(text), z.array(text).max(3)],
    ["x[] can no longer be string", z.array(text), z.array(number)],
    ["x.* can no longer be any value", z.object({}), z.strictObject({})],
    ["x's keys has a narrower maxLength", z.record(text, text), z.record(text.max(3), text)],
    ['kind can no longer be "b"', z.union([kind("a"), kind("b")]), z.union([kind("a"), kind("c")])],
  ])("finds in a request: %s", (found, was, is) => {
    expect(apiBreaks(taking(was), taking(is))).toEqual([expect.stringContaining(found)]);
  });

  test.each([
    ["x.a is gone", z.object({ a: text }), z.object({})],
    ["may now be missing", text, text.optional()],
    ["can now be null", text, text.nullable()],
    ["can now be number", z.int(), number],
    ["x[].a can now be number", z.array(z.object({ a: text })), z.array(z.object({ a: number }))],
    ['can no longer be "b"', z.enum(["a", "b"]), z.enum(["a", "renamed"])],
  ])("finds in a reply: %s", (found, was, is) => {
    expect(apiBreaks(giving(was), giving(is))).toContainEqual(expect.stringContaining(found));
  });

  const query = (required) => ({ parameters: [{ name: "q", in: "query", required }] });
  test.each([
    ["POST /a is gone", {}, undefined],
    ["POST /a 204 is gone", { responses: { 204: {} } }, { responses: {} }],
    [
      "POST /a 200 text/csv is gone",
      { responses: { 200: { content: { "text/csv": {} } } } },
      { responses: { 200: {} } },
    ],
    [
      "POST /a 200 header etag is gone",
      { responses: { 200: { headers: { etag: {} } } } },
      { responses: { 200: {} } },
    ],
    ["POST /a query q is gone", query(false), {}],
    ["POST /a now requires query q", query(false), query(true)],
    ["POST /a now requires body", {}, { requestBody: { required: true } }],
    ["POST /a now requires a token", { security: [] }, {}],
    ["POST /a now requires the owner", {}, { "x-owner-only": true }],
  ])("finds that %s", (found, was, is) => {
    expect(apiBreaks(api(was), api(is))).toEqual([found]);
  });

  test("lets additions pass", () => {
    const [was, is] = [
      z.union([kind("a"), z.null()]),
      z.union([kind("c"), kind("a", { b: text.optional() }), z.null()]),
    ];
    expect(apiBreaks(taking(was), taking(is))).toEqual([]);
    expect(apiBreaks(giving(was), giving(is))).toEqual([]);
    expect(apiBreaks(taking(z.int().max(5)), taking(number.max(6).optional()))).toEqual([]);
    expect(apiBreaks(giving(text.nullish()), giving(text))).toEqual([]);
    expect(apiBreaks({ paths: {} }, api(query(true)))).toEqual([]);
  });

  test("follows a schema that contains itself", () => {
    const node = { $ref: "#/components/schemas/Node" };
    const tree = (type) => ({
      ...api({ requestBody: { content: { json: { schema: node } } } }),
      components: { schemas: { Node: { type: "object", properties: { next: node, leaf: { type } } } } },
    });
    expect(apiBreaks(tree("string"), tree("boolean"))).toEqual([
      "POST /a body json.leaf can no longer be string",
    ]);
  });

  test("passes no change that refuses a value which was taken before", () => {
    const leaves = [
      text,
      text.min(2),
      text.max(1),
      number,
      z.int(),
      number.max(1),
      z.enum(["a", "ab"]),
      z.null(),
    ];
    const { schema } = fc.letrec((tie) => ({
      schema: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(...leaves),
        tie("schema").map((inner) => z.array(inner)),
        fc.tuple(tie("schema"), tie("schema")).map((both) => z.union(both)),
      ),
    }));
    const plain = ["", "a", "ab", "abc", 0, 0.5, 2, null];
    const values = [...plain, ...plain.map((value) => [value])];
    fc.assert(
      fc.property(schema, schema, (was, is) => {
        const refuses = values.some((value) => was.safeParse(value).success && !is.safeParse(value).success);
        return !refuses || apiBreaks(taking(was), taking(is)).length > 0;
      }),
      { seed: 11, numRuns: 300 },
    );
  });
});
