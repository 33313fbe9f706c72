import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { PARSERS } from "@/tests/stand-ins/chat-apps/markup";
import { SURFACES } from "../surface";
import { literal } from "./literal";
import { toMessages } from "./to-messages";

const LIMITS = { telegram: 4096, slack: 3000, discord: 2000 };
const RUNS = { seed: 9, numRuns: Number(process.env.RUNS ?? 60) };

const SIGNS = [
  ..."*_~`\\[]()<>&|#-+!@:.\"'",
  "**",
  "~~",
  "```",
  "||",
  "&amp;",
  "&lt;",
  "1. ",
  "- ",
  "> ",
  "-# ",
];
const WORDS = [
  "a",
  "word",
  "é",
  "語",
  "😀",
  "👩‍👩‍👧",
  "@here",
  "@grace",
  "<@1>",
  "<!here>",
  "https://a.example/b_c",
];
const soup = fc
  .array(fc.constantFrom(...SIGNS, ...WORDS, " ", " ", " ", "\n", "\n\n", "    "), {
    maxLength: 30,
    size: "max",
  })
  .map((pieces) => pieces.join(""));
const long = fc
  .tuple(
    fc.constantFrom(
      "word ",
      "A sentence. ",
      "x",
      "😀",
      "fish & chips for <3, and so on and so forth, ",
      "é\u0301",
      "one more line\n",
    ),
    fc.nat(5000),
  )
  .map(([piece, length]) => piece.repeat(length / piece.length));

const { block } = fc.letrec((tie) => ({
  inline: fc.oneof(
    { maxDepth: 3 },
    soup,
    soup.map(literal),
    { arbitrary: fc.constantFrom(...WORDS), weight: 2 },
    long,
    {
      arbitrary: fc
        .tuple(fc.constantFrom("**", "*", "~~", "`", "``"), tie("inline"))
        .map(([sign, text]) => sign + text + sign),
      weight: 3,
    },
    tie("inline").map((text) => `[${text}](https://a.example/p?q=1&r)`),
    {
      arbitrary: fc
        .tuple(tie("inline"), fc.constantFrom("", " "), tie("inline"))
        .map((parts) => parts.join("")),
      weight: 3,
    },
  ),
  block: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: tie("inline"), weight: 3 },
    tie("inline").map((text) => `## ${text}`),
    tie("inline").map((text) => `\`\`\`js\n${text}\n\`\`\``),
    tie("block").map((text) => text.replace(/^/gm, "> ")),
    fc
      .tuple(fc.constantFrom("- ", "1. ", "- [x] "), fc.array(tie("block"), { maxLength: 3 }))
      .map(([marker, items]) => items.map((item) => marker + item.replaceAll("\n", "\n   ")).join("\n")),
    fc.tuple(soup, soup, tie("inline")).map(([a, b, c]) => `| ${a} | b |\n|-|-|\n| ${b} | ${c} |`),
  ),
}));
const blocks = fc.array(block, { minLength: 1, maxLength: 6 });

const squeezed = (text: string) => text.replace(/\s/g, "");

/** Every character that a Markdown reader shows, in order. A table's head may move, so it is left out. */
function wordsOf(node): string {
  if (node.type === "table") return node.children.slice(1).map(wordsOf).join("");
  return node.value ?? node.alt ?? node.children?.map(wordsOf).join("") ?? "";
}
const PARSING = {
  extensions: [gfm({ singleTilde: false })],
  mdastExtensions: [gfmFromMarkdown()],
};

function firstLost(expected: string, shown: string): string {
  let at = 0;
  for (const [index, sign] of expected.split("").entries()) {
    at = shown.indexOf(sign, at) + 1;
    if (at === 0) return expected.slice(index, index + 40);
  }
  return "";
}

describe.each(SURFACES)("%s", (surface) => {
  const read = (markdown: string) =>
    toMessages(markdown, surface).map(({ text, plain }) => {
      expect(Math.max(text.length, plain.length)).toBeLessThanOrEqual(LIMITS[surface]);
      const message = PARSERS[surface](text);
      expect(message.entities.filter(({ type }) => type === "mention")).toEqual([]);
      return { ...message, plain: plain.replaceAll("\u2060", "") };
    });

  test("any Markdown splits into valid messages within the limit, with no text lost and no markup showing", () => {
    fc.assert(
      fc.property(blocks, (all) => {
        const markdown = all.join("\n\n");
        const messages = read(markdown);
        const shown = messages.map(({ text }) => text).join("");
        expect(firstLost(squeezed(wordsOf(fromMarkdown(markdown, PARSING))), shown)).toBe("");
        // The plain text differs only in that it spells out the addresses of links.
        for (const { text, plain } of messages) expect(firstLost(squeezed(text), plain)).toBe("");
      }),
      RUNS,
    );
  });

  test("literal text is shown exactly", () => {
    fc.assert(
      fc.property(fc.oneof(soup, fc.string()), (text) => {
        const shown = read(literal(text)).map((message) => message.text);
        expect(shown.join("")).toBe(text.trim() && text.replace(/^\s*\n|\n\s*$/g, ""));
      }),
      { ...RUNS, numRuns: 300 },
    );
  });

  test("an answer that is cut off anywhere is valid, and more blocks change only its last message", () => {
    fc.assert(
      fc.property(blocks, block, fc.nat(), (all, more, cut) => {
        const sofar = `${all.join("\n\n")}\n\nSo far.`;
        read(sofar.slice(0, cut % sofar.length));
        const settled = toMessages(sofar, surface).slice(0, -1);
        expect(toMessages(`${sofar}\n\n${more}`, surface).slice(0, settled.length)).toEqual(settled);
      }),
      { ...RUNS, numRuns: 20 },
    );
  });
});
