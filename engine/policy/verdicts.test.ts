import { expect, test } from "vitest";
import { verdictsOf } from "./verdicts";

const said = (fields) =>
  verdictsOf({ type: "tool", callId: "c", name: "t", input: {}, summary: "", state: "failed", ...fields })
    .map(({ sentinel, passed }) => (passed ? sentinel : `!${sentinel}`))
    .join(" ");

const ALL = "S6 S5 S2 S3 S8 S7 S4 S1 S9";
const approval = { id: "a", reason: "", targets: [] };

test.each([
  ["a call that ran", { state: "done", startedAt: 1 }, ALL],
  ["a call that ran and failed", { startedAt: 1, wrote: true }, ALL],
  ["a failed read stored before calls were timed", { wrote: false }, ALL],
  ["a refusal", { refusedBy: "S2" }, "S6 S5 !S2"],
  ["a denial", { state: "denied", approval }, "S6 S5 S2 S3 S8 S7 !S4"],
  ["a call that waits for the user", { state: "awaiting", approval }, "S6 S5 S2 S3 S8 S7"],
  ["a call with bad arguments", { malformed: "Not JSON." }, ""],
  ["a skipped call", { skipped: true }, ""],
])("%s", (_, fields, expected) => {
  expect(said(fields)).toBe(expected);
});
