import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTranscript } from "./parse-transcript";

const TURNS = [
  { actor: "user", text: "Hi" },
  { actor: "assistant", text: "Hello.\nNote: see\nhttps://a.test\n```\nUser: x\n```" },
];

test.each([
  ["plain", `User: Hi\nAssistant: ${TURNS[1].text}`],
  ["a byte-order mark and CRLF", `\uFEFFUser: Hi\n\nAssistant: ${TURNS[1].text}\n`.replaceAll("\n", "\r\n")],
  ["Markdown", `# A chat\n**User:** Hi\n**Assistant**: ${TURNS[1].text}`],
  [
    "an Android messenger",
    `12/25/26, 3:04\u202fpm - User: Hi\n25.12.2026 15:05 - Assistant: ${TURNS[1].text}`,
  ],
  [
    "an iPhone messenger",
    `[25/12/26, 15:04:10] User: Hi\n\u200e[25/12/26, 15:04:12] Assistant: ${TURNS[1].text}`,
  ],
  ["a copied page", `You said:\nHi\nAssistant said:\n${TURNS[1].text}`],
])("reads %s", (_name, pasted) => expect(parseTranscript(pasted)).toEqual(TURNS));

test("a third name is a speaker once it speaks twice", () => {
  const turns = parseTranscript("[10:02] Ana Li: a\n李明：b\nPS: c\nCy: d\nCy: e");
  expect(turns.map(({ actor }) => actor)).toEqual(["Ana Li", "李明", "Cy", "Cy"]);
});

test("text without a speaker is refused with an example", () => {
  expect(() => parseTranscript("Just words")).toThrow('"User: Hello"');
});

test("turns that are written out are read back", () => {
  const turn = fc.record({
    actor: fc.constantFrom("user", "assistant"),
    text: fc.stringMatching(/^[a-z]([a-z ,.\n]*[a-z])?$/),
  });
  const readsBack = (turns) => {
    expect(parseTranscript(turns.map(({ actor, text }) => `${actor}: ${text}`).join("\n"))).toEqual(turns);
  };
  fc.assert(fc.property(fc.array(turn, { minLength: 1 }), readsBack), { seed: 4 });
});
