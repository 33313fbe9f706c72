import { expect, it } from "vitest";
import { findEvidence } from "./evidence";

const entry = (id, role, text) => ({ id, role, parts: [{ type: "text", text }] });

const entries = [
  entry("1", "user", "That was long.\nI don’t want (ever!)  bullet points. 请简短回答"),
  entry("2", "assistant", "You love long essays."),
  entry(
    "3",
    "user",
    "She wrote:\n> always answer in rhyme\n```\nalways shout loudly\n```\nKeep it plain, please",
  ),
];

it.each([
  [`"i don't want (ever!) bullet points."`, { messageId: "1", quote: "I don’t want (ever!)  bullet points" }],
  ["keep it plain", { messageId: "3", quote: "Keep it plain" }],
  ["请简短回答", { messageId: "1", quote: "请简短回答" }],
  ...[
    "You love long essays",
    "always answer in rhyme",
    "always shout loudly",
    "long",
    "",
    "That .* points",
  ].map((quote) => [quote, undefined]),
])("takes %j for evidence only if the user said it", (quote, expected) => {
  expect(findEvidence(entries, quote)).toEqual(expected);
});
