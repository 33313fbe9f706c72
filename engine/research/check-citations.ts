import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type Citable, citationEdits } from "./citation-edits";

const MOST_PASSES = 12;
const UP_TO_A_BLANK_LINE = /^[\s\S]*\n[ \t]*\r?\n/;

// The transforms make nodes that have no place in the text. The addresses that they would link are found in its words.
const MARKDOWN = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

/**
 * Checks a report as it is written. It holds each paragraph back until it is whole, reads it as a renderer would,
 * and lets it go once every link and bracketed number in it leads to a fetched page.
 */
export class CitationCheck {
  removed = 0;
  private held = "";
  /** The last block that was let go, which the next words may continue: a list's item, say, or an open fence. */
  private lastBlock = "";

  constructor(private readonly citable: Citable) {}

  /** Takes more of the report, and gives what can now be sent. */
  write(delta: string): string {
    this.held += delta;
    const whole = delta.includes("\n") ? (UP_TO_A_BLANK_LINE.exec(this.held)?.[0] ?? "") : "";
    this.held = this.held.slice(whole.length);
    return whole && this.check(whole);
  }

  end(): string {
    const rest = this.held;
    this.held = "";
    return rest && this.check(rest);
  }

  private check(words: string): string {
    const from = this.lastBlock.length;
    // The parser would drop a byte-order mark at the start, and count its offsets without it.
    let text = this.lastBlock + words.replaceAll("\uFEFF", "");
    let removed = 0;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const tree = fromMarkdown(text, MARKDOWN);
      const edits = citationEdits(tree, text, this.citable);
      if (edits.length === 0) {
        const block = tree.children.at(-1);
        const start = (block?.type === "list" ? block.children.at(-1) : block)?.position?.start.offset ?? 0;
        this.lastBlock = text.slice(text.lastIndexOf("\n", start) + 1);
        this.removed += removed;
        return text.slice(from);
      }
      if (edits.some(({ start }) => start < from)) break;
      for (const edit of edits.toReversed()) {
        text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
        removed += edit.removed;
      }
    }
    // Only a text that is built to hide a link gets here, and none of it is sent.
    this.removed += Math.max(removed, 1);
    return "";
  }
}
