import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

/** Chrome falls silent about 15 seconds into an utterance. */
export const LONGEST_PIECE = 200;

const MARKDOWN = { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] };
const CITATION = /^\[?\d+\]?$/;

/** An address is said as its site. */
const shortened = (text: string) =>
  text.replace(/https?:\/\/(?:www\.)?([^\s/?#]+)(?:\S*[^\s.,;:!?)])?\/?/g, "$1");

function wordsOf(node: Nodes): string {
  const within = (joint: string) => ("children" in node ? node.children.map(wordsOf).join(joint) : "");
  switch (node.type) {
    case "text":
    case "inlineCode":
      return shortened(node.value).replaceAll("\n", " ");
    case "code":
      return "Code is left out.";
    case "image":
    case "imageReference":
      return node.alt ?? "";
    case "break":
      return "\n";
    case "html":
      return /^<br\b/i.test(node.value) ? " " : node.value.replace(/<[^<>]*>/g, " ");
    case "link":
      return CITATION.test(within("")) ? "" : within("");
    case "tableRow":
      return within(", ");
    case "root":
    case "blockquote":
    case "list":
    case "listItem":
    case "table":
      return within("\n");
    case "delete":
    case "footnoteDefinition":
      return "";
    default:
      return within("");
  }
}

/** Up to the last end of a sentence that fits, or else the last space, or else as much as fits. */
const PIECE = new RegExp(
  ["$", "[.!?](?= )|[。！？]", " ", ""].map((end) => `.{1,${LONGEST_PIECE - 1}}(?:${end})`).join("|"),
  "gu",
);

/** An answer as somebody would read it out, in pieces that each fit one utterance. */
export function spokenProse(markdown: string): string[] {
  return wordsOf(fromMarkdown(markdown, MARKDOWN))
    .split("\n")
    .flatMap((line) => line.replace(/\s+/g, " ").match(PIECE) ?? [])
    .map((piece) => piece.trim())
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece));
}
