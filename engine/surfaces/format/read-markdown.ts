import type { List, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type Reading, spansOf, wordSpans } from "./inline";
import { codeLines, isBlank, type Line, linesOf, nest, stack } from "./line";
import { sectionsOf } from "./sections";
import { tableLines } from "./table";

const MARKDOWN = {
  // A link's definition would change messages that were sent before it, so it stays text. One tilde means "about".
  extensions: [gfm({ singleTilde: false }), { disable: { null: ["definition"] } }],
  // The transforms only find addresses, which `wordSpans` does.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

const BULLETS = ["•", "◦", "▪"];
const DEEPEST_INDENT = 6;
const LANGUAGE = /^[\w+#.-]{1,30}$/;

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
    case "heading":
      return linesOf(spansOf(node.children, { bold: node.type === "heading" }, within));
    case "code":
      return isBlank(node.value) ? [] : codeLines(node.value, LANGUAGE.exec(node.lang ?? "")?.[0]);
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

function blocksLines(nodes: readonly RootContent[], within: Within, spaced: boolean): Line[] {
  const blocks = nodes.map((node, index) => {
    const lines = blockLines(node, within);
    // A heading stays with what follows it.
    return nodes[index - 1]?.type === "heading" && lines[0]
      ? lines.with(0, { ...lines[0], depth: Infinity })
      : lines;
  });
  return stack(blocks, spaced);
}

export function readMarkdown(markdown: string, canLink: Reading["canLink"]): Line[] {
  const blocks: Line[][] = [];
  for (const { source, parsed, continues } of sectionsOf(markdown)) {
    const lines = parsed
      ? blocksLines(fromMarkdown(source, MARKDOWN).children, { source, canLink, lists: 0, quotes: 0 }, true)
      : linesOf(wordSpans(source, {}, { canLink }));
    blocks.push(continues ? (blocks.pop() ?? []).concat(lines) : lines);
  }
  return stack(blocks, true);
}
