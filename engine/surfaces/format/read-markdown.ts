import type { List, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type Reading, spansOf, wordSpans } from "./inline";
import { codeLines, type Line, linesOf, nest, stack } from "./line";
import { withoutEscapes } from "./literal";
import { type Section, sectionsOf } from "./sections";
import { tableLines } from "./table";

// One tilde means "about".
const syntax = gfm({ singleTilde: false });
// Looking for addresses without a scheme stops the parser at every word, and the apps find those themselves.
for (const [code, constructs] of Object.entries(syntax.text ?? {})) {
  const kept = [constructs ?? []].flat().filter(({ name = "" }) => !/^(email|www)Autolink$/.test(name));
  syntax.text = { ...syntax.text, [code]: kept };
}

const MARKDOWN = {
  // A link's definition would change messages that were sent before it, so it stays text.
  extensions: [syntax, { disable: { null: ["definition"] } }],
  // The transforms only find addresses, which `wordSpans` does.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

const BULLETS = ["•", "◦", "▪"];
const DEEPEST_INDENT = 6;

interface Within extends Reading {
  lists: number;
  quotes: number;
}

function prefixed(line: Line, text: string): Line {
  const isProse = line.language === undefined && line.spans.length > 0;
  return isProse ? { ...line, spans: [{ text }, ...line.spans] } : line;
}

/** Sets `marker` before the first line, and indents the others. */
function hang(marker: string, lines: Line[], indent: string): Line[] {
  const [first, ...rest] = lines;
  const indented = (others: Line[]) => others.map((line) => prefixed(line, indent));
  return nest(
    first?.spans.length && first.language === undefined
      ? [prefixed(first, `${marker} `), ...indented(rest)]
      : [{ spans: [{ text: marker }], depth: 0 }, ...indented(lines)],
  );
}

function listLines(list: List, within: Within): Line[] {
  const inner = { ...within, lists: within.lists + 1 };
  const items = list.children.map((item, index) => {
    const box = typeof item.checked === "boolean" ? (item.checked ? "☑" : "☐") : "";
    const marker = list.ordered
      ? `${(list.start ?? 1) + index}. ${box}`.trim()
      : box || (BULLETS[within.lists % BULLETS.length] ?? "");
    const lines = blocksLines(item.children, inner, Boolean(item.spread));
    return hang(marker, lines, within.lists < DEEPEST_INDENT ? "    " : "");
  });
  return nest(items.flat());
}

function blockLines(node: RootContent, within: Within): Line[] {
  switch (node.type) {
    case "paragraph":
      return linesOf(spansOf(node.children, {}, within));
    case "heading":
      return linesOf(spansOf(node.children, { bold: true }, within)).map((line) => ({
        ...line,
        heading: true,
      }));
    case "code":
      return codeLines(node.value, node.lang);
    case "blockquote": {
      // No app nests quotes.
      const bar = within.quotes > 0 && within.quotes < DEEPEST_INDENT ? "│ " : "";
      const lines = blocksLines(node.children, { ...within, quotes: within.quotes + 1 }, true);
      return nest(lines.map((line) => ({ ...prefixed(line, bar), quoted: line.language === undefined })));
    }
    case "list":
      return listLines(node, within);
    case "table":
      return tableLines(node, within);
    case "footnoteDefinition":
      return hang(`[${node.label}]`, blocksLines(node.children, within, true), "");
    case "thematicBreak":
      return linesOf([{ text: "———" }]);
    default:
      return "value" in node ? linesOf(wordSpans(node.value, {}, within)) : [];
  }
}

const blocksLines = (nodes: readonly RootContent[], within: Within, spaced: boolean): Line[] =>
  stack(
    nodes.map((node) => blockLines(node, within)),
    spaced,
  );

function sectionLines({ kind, lines, language }: Section, canLink: Reading["canLink"]): Line[] {
  const source = lines.join("\n");
  if (kind === "code") return codeLines(source.trimEnd(), language);
  if (kind === "typed") return linesOf(wordSpans(withoutEscapes(source), {}, { canLink }));
  return blocksLines(fromMarkdown(source, MARKDOWN).children, { source, canLink, lists: 0, quotes: 0 }, true);
}

export function readMarkdown(markdown: string, canLink: Reading["canLink"]): Line[] {
  const blocks: Line[][] = [];
  for (const section of sectionsOf(markdown)) {
    const lines = sectionLines(section, canLink);
    blocks.push(section.continues ? (blocks.pop() ?? []).concat(lines) : lines);
  }
  return stack(blocks, true);
}
