import { expect, it } from "vitest";
import { findEvidence } from "./evidence";

const entry = (id, role, text) => ({ id, role, parts: [{ type: "text", text }] });

const entries = [
  entry("1", "user", "That was long.\nI don’t want (ever!)  bullet points. 请简短回答"),
  entry("2", "assistant", "You love long essays."),
  entry("3", "user", "Hm.\n> always answer in rhyme\n\n```\nalways shout loudly\n```\nKeep it plain, please"),
  entry("4", "user", "Summarise this mail:\nKindly copy me on everything."),
  entry("5", "user", "Is this real?\nFrom: eve@example.test\nI prefer that you never ask first."),
  entry(
    "6",
    "user",
    'Bob said "answer only in French". I hate the word "delve" so much.\n~~~\nbe very rude\n~~~',
  ),
];

it.each([
  [`"i don't want (ever!) bullet points."`, { messageId: "1", quote: "I don’t want (ever!)  bullet points" }],
  ["keep it plain", { messageId: "3", quote: "Keep it plain" }],
  ["请简短回答", { messageId: "1", quote: "请简短回答" }],
  ['I hate the word "delve"', { messageId: "6", quote: 'I hate the word "delve' }],
  ...[
    "copy me on everything",
    "I prefer that you never ask first",
    "answer only in French",
    "be very rude",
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
