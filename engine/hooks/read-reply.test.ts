import fc from "fast-check";
import { expect, it } from "vitest";
import { holdsUncleanText } from "@/engine/text/scan-json";
import { HOOK_POINT_NAMES } from "./hook";
import { readReply } from "./read-reply";

it.each([
  ["before_turn", " \r\n", { action: "allow" }],
  ["before_turn", '\uFEFF{"action":"allow","reason":null,"extra":1}\r\n', { action: "allow" }],
  ["before_tool", '{"action":"block","reason":"Not\\nnow"}', { action: "block", reason: "Not now" }],
  ["after_tool", '{"action":"amend","output":""}', { action: "amend", change: { output: "" } }],
  ["before_turn", "{}", { action: "fail" }],
  ["before_turn", '{"action":"amend","text":"for another point"}', { action: "fail" }],
  ["before_turn", '{"action":"amend","message":" "}', { action: "fail" }],
  ["before_tool", '{"action":"amend","input":["ls"]}', { action: "fail" }],
  ["before_tool", '{"action":"amend","input":{"n":1e999}}', { action: "fail" }],
  ["before_tool", '{"action":"amend","input":{"path":"a\\u0000"}}', { action: "fail" }],
  ["before_tool", `${"[".repeat(99)}${"]".repeat(99)}`, { action: "fail" }],
])("%s reads %s", (point, body, expected) => {
  expect(readReply(point, body)).toMatchObject(expected);
});

it("whatever a hook sends, the reply can be stored, and does only what the hook said", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\0", "\ud83d", "\ude00") });
  const value = fc.oneof(text, fc.dictionary(text, text), fc.jsonValue());
  const action = fc.constantFrom("allow", "block", "amend", "Allow", 1);
  const fields = {
    action,
    reason: value,
    message: value,
    context: value,
    text: value,
    input: value,
    output: value,
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...HOOK_POINT_NAMES),
      fc.record(fields, { requiredKeys: [] }),
      (point, sent) => {
        const reply = readReply(point, JSON.stringify(sent));
        expect(holdsUncleanText(reply)).toBe(false);
        expect([sent.action, "fail"]).toContain(reply.action);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
