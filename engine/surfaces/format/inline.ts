import type { Nodes, PhrasingContent } from "mdast";
import { type Span, textOf } from "./line";

export interface Reading {
  source: string;
  /** Whether the app would make a link of this address. */
  canLink(href: string): boolean;
}

type Style = Omit<Span, "text">;

const MARKS = { strong: "bold", emphasis: "italic", delete: "strike" } as const;
const ADDRESS = /(https?:\/\/[^\s<>|"`\\]*[^\s<>|"`\\.,:;!?'*_~\]])/i;
const FOOTNOTE_CALL = /\[\^([\w-]{1,40})\]/g;

/** No app's markup can end inside the result. */
const safeAddress = (url: string) => url.replace(/[\s<>|"`\\]/g, encodeURIComponent);

/** Addresses are links of their own, since an escape inside one would break it. */
export function wordSpans(text: string, style: Style, { canLink }: Pick<Reading, "canLink">): Span[] {
  return text.split(ADDRESS).flatMap((piece, index): Span[] => {
    if (index % 2 === 0) return [{ ...style, text: piece }];
    const href = piece.endsWith(")") && !piece.includes("(") ? piece.slice(0, piece.indexOf(")")) : piece;
    return [
      { ...style, text: href, ...(canLink(href) && { href }) },
      { ...style, text: piece.slice(href.length) },
    ];
  });
}

function linkSpans(label: Span[], url: string, style: Style, reading: Reading): Span[] {
  const words = textOf({ spans: label });
  const href = safeAddress(url);
  const address = url.replace(/^mailto:/i, "");
  if (!words.trim() || words === address) {
    return wordSpans(words.trim() || address, style, reading);
  }
  if (!url || /^data:/i.test(url)) return label;
  // A label that looks like another address would mislead, and Discord refuses it.
  if (reading.canLink(href) && !ADDRESS.test(words)) {
    return label.map((span) => ({ ...span, code: false, href }));
  }
  return [...label, ...wordSpans(` (${address})`, style, reading)];
}

export function spansOf(nodes: readonly PhrasingContent[], style: Style, reading: Reading): Span[] {
  return nodes.flatMap((node): Span[] => {
    switch (node.type) {
      case "strong":
      case "emphasis":
      case "delete":
        return spansOf(node.children, { ...style, [MARKS[node.type]]: true }, reading);
      case "inlineCode":
        return [{ ...style, text: node.value.replaceAll("\n", " "), code: true }];
      case "break":
        return [{ text: "\n" }];
      case "link":
        return linkSpans(spansOf(node.children, style, reading), node.url, style, reading);
      case "image":
        return linkSpans([{ ...style, text: node.alt || "image" }], node.url, style, reading);
      case "footnoteReference":
        return [{ ...style, text: `[${node.label}]` }];
      case "text":
        return wordSpans(withFootnotes(node.value, node, reading), style, reading);
      default:
        return "value" in node ? wordSpans(node.value, style, reading) : [];
    }
  });
}

/** A call looks the same before its footnote has been written as after. An escaped one stays as it is. */
function withFootnotes(text: string, { position }: Nodes, { source }: Reading): string {
  const typed = source.slice(position?.start.offset, position?.end.offset);
  return typed.includes("[^") ? text.replace(FOOTNOTE_CALL, "[$1]") : text;
}
