// Parses files for open-outliner.ts, on a thread that is ended if a file takes too long.
import { parentPort } from "node:worker_threads";
import { GRAMMARS } from "./grammars.js";

/** @import { SyntaxNode } from "@lezer/common" */
/** @import { Grammar } from "./grammars.js" */
/** @import { Declaration, Source } from "./open-outliner" */

const SIGNATURE_CHARS = 120;
const MAX_DEPTH = 100;

/** @param {Source} source */
function readerOf({ lines }) {
  const text = lines.join("\n");
  let offset = 0;
  const starts = lines.map((line) => {
    offset += line.length + 1;
    return offset - line.length - 1;
  });
  /** The number, from 1, of the line that holds a position. @param {number} at */
  function lineAt(at) {
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= at) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  /** Some grammars end a block after its blank lines. @param {number} end */
  function lastLineBefore(end) {
    let at = end - 1;
    while (at > 0 && /\s/.test(text[at] ?? "")) at--;
    return lineAt(at);
  }
  /** @param {number} line */
  function signatureAt(line) {
    const whole = (lines[line - 1] ?? "").trim();
    if (whole.length > SIGNATURE_CHARS) return `${whole.slice(0, SIGNATURE_CHARS).toWellFormed()}…`;
    return whole.replace(/ ?[{;]$/, "");
  }
  return { text, lineAt, lastLineBefore, signatureAt };
}

/** @param {Source} source @param {Grammar} grammar @returns {Promise<Declaration[]>} */
async function declarations(source, { load, names, holders, wrappers }) {
  const { text, lineAt, lastLineBefore, signatureAt } = readerOf(source);
  /** @type {Declaration[]} */
  const found = [];
  /** @param {SyntaxNode} holder @param {string[]} within @param {number} depth */
  function visit(holder, within, depth) {
    for (let node = holder.firstChild; node; node = node.nextSibling) {
      const named = names[node.name]?.(node) ?? [];
      const own = named.map(({ from, to }) => text.slice(from, Math.min(to, from + SIGNATURE_CHARS)));
      if (named[0]) {
        const first = lineAt(wrappers.includes(holder.name) ? holder.from : node.from);
        const signature = signatureAt(lineAt(named[0].from));
        found.push({ names: own, within, first, last: lastLineBefore(node.to), signature });
      }
      // What a syntax error has swallowed may still be whole.
      if (depth < MAX_DEPTH && (holders.includes(node.name) || node.type.isError))
        visit(node, [...within, ...own.slice(0, 1)], depth + 1);
    }
  }
  visit((await load()).parse(text).topNode, [], 0);
  return found;
}

/** A section runs to the next heading of its level or a higher one. @param {Source} source */
async function headings(source) {
  const { text, lineAt, lastLineBefore, signatureAt } = readerOf(source);
  // Front matter would read as a heading that is underlined with dashes.
  const body = text.replace(/^---\n[\s\S]*?\n---(?=\n|$)/, (matter) => matter.replace(/[^\n]/g, " "));
  const { topNode } = (await import("@lezer/markdown")).parser.parse(body);
  /** @type {Declaration[]} */
  const found = [];
  /** @type {{ level: number, section: Declaration }[]} */
  const open = [];
  const end = lastLineBefore(text.length);
  for (let node = topNode.firstChild; node; node = node.nextSibling) {
    const level = Number(/Heading(\d)$/.exec(node.name)?.[1]);
    if (!level) continue;
    for (const { section } of open.splice(open.findLastIndex((outer) => outer.level < level) + 1))
      section.last = lastLineBefore(node.from);
    const first = lineAt(node.from);
    const signature = signatureAt(first);
    const within = open.flatMap(({ section }) => section.names);
    const section = { names: [signature.replace(/^#+ +| +#+$/g, "")], within, first, last: end, signature };
    found.push(section);
    open.push({ level, section });
  }
  return found;
}

parentPort?.on("message", async (/** @type {Source} */ source) => {
  const { language } = source;
  parentPort?.postMessage(
    await (language === "markdown" ? headings(source) : declarations(source, GRAMMARS[language])),
  );
});
