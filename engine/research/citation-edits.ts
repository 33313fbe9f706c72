import type { Image, Link, Nodes, Root, Text } from "mdast";
import { pageAddress } from "./sources";

/** What a report may cite. */
export interface Citable {
  /** Page 1's address, page 2's, and so on. */
  numbered: readonly string[];
  /** Of every page that the turn fetched. */
  fetched: ReadonlySet<string>;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
  /** How many citations it takes out. */
  removed: number;
}

const ADDRESSES = /(?:https?:\/\/|www\.)(?:[^\s<>]*[^\s<>.,;:!?'")\]*_~])?/gi;
const NUMBER = "[1-9]\\d{0,2}";
/** [1], [1, 2], [1-3], [^1] and 【1】, with the space before. */
const NUMBERED = new RegExp(
  `([ \\t]?)(?:\\\\?\\[\\^?|【)(${NUMBER}(?: ?[-–,;] ?${NUMBER})*)(?:\\\\?\\]|(?:†[^】\\n]{0,40})?】)`,
  "g",
);
const MAY_CITE = [ADDRESSES, NUMBERED];
const ONLY_A_NUMBER = /^\W*\d+\W*$/;
const GONE = "(link removed)";

const asDestination = (url: string) => url.replace(/[()|\\<>]|&(?=#?\w+;)/g, "\\$&");
const isFetched = (url: string, { fetched }: Citable) => fetched.has(pageAddress(url) ?? "");

const spanOf = ({ position }: Nodes) => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});

function plainText(node: Nodes): string {
  if ("children" in node) return node.children.map(plainText).join("");
  return "value" in node ? node.value : "alt" in node ? (node.alt ?? "") : "";
}

function* nodesIn(node: Nodes): Iterable<Nodes> {
  yield node;
  if ("children" in node) for (const child of node.children) yield* nodesIn(child);
}

function numbersIn(list: string): number[] {
  return list.split(/[,;]/).flatMap((item) => {
    const [from = 0, to = from] = item.split(/[-–]/).map(Number);
    return to > from && to - from < 20
      ? Array.from({ length: to - from + 1 }, (_, at) => from + at)
      : [...new Set([from, to])];
  });
}

/** Addresses go first, so that the links which the numbers become are not taken for more of them. */
function editText(node: Text, source: string, citable: Citable): Edit[] {
  const { start, end } = spanOf(node);
  const written = source.slice(start, end);
  const placed = ({ index, 0: whole }: RegExpExecArray) => ({
    start: start + index,
    end: start + index + whole.length,
  });
  // A renderer undoes escapes and entities before it looks for addresses, and a reader sees only what is left.
  if (MAY_CITE.some((pattern) => node.value.search(pattern) >= 0 && written.search(pattern) < 0))
    return [{ start, end, text: node.value, removed: 0 }];
  const addresses = [...written.matchAll(ADDRESSES)].map((found) =>
    isFetched(found[0], citable)
      ? { ...placed(found), text: `<${found[0]}>`, removed: 0 }
      : { ...placed(found), text: GONE, removed: 1 },
  );
  if (addresses.length > 0) return addresses;
  return [...written.matchAll(NUMBERED)].map((found) => {
    const [, space, list = ""] = found;
    const numbers = numbersIn(list);
    const links = numbers.flatMap((number) => {
      const url = citable.numbered[number - 1];
      return url ? `[[${number}]](${asDestination(url)})` : [];
    });
    // After an exclamation mark a link would be a picture.
    const lead = space || (source[start + found.index - 1] === "!" ? " " : "");
    const text = links.length > 0 ? lead + links.join("") : "";
    return { ...placed(found), text, removed: numbers.length - links.length };
  });
}

/** The link leads to a fetched page, but its words name another, or hide more. */
function misleads(node: Link | Image, citable: Citable): boolean {
  const label = plainText(node);
  const numbers = [...label.matchAll(NUMBERED)].flatMap(([, , list = ""]) => numbersIn(list));
  const addresses = isFetched(label, citable) ? [] : (label.match(ADDRESSES) ?? []);
  return (
    numbers.some((number) => citable.numbered[number - 1] !== pageAddress(node.url)) ||
    addresses.some((shown) => !isFetched(shown, citable)) ||
    [...nodesIn(node)].slice(1).some(({ type }) => type === "image" || type === "html" || type === "link")
  );
}

function editLink(node: Link | Image, source: string, citable: Citable): Edit[] {
  const label = plainText(node);
  const span = spanOf(node);
  if (node.url === `mailto:${label}`) return [];
  if (isFetched(node.url, citable))
    return misleads(node, citable) ? [{ ...span, text: `<${pageAddress(node.url)}>`, removed: 1 }] : [];
  if (ONLY_A_NUMBER.test(label)) return [{ ...span, text: "", removed: 1 }];
  const [first, last] = node.type === "link" ? [node.children[0], node.children.at(-1)] : [];
  const isBare = source[span.start] !== "[" || label.search(ADDRESSES) >= 0;
  const text = first && last && !isBare ? source.slice(spanOf(first).start, spanOf(last).end) : GONE;
  return [{ ...span, text, removed: 1 }];
}

function editsIn(node: Nodes, source: string, citable: Citable): Edit[] {
  if (node.type === "link" || node.type === "image") return editLink(node, source, citable);
  if (node.type === "text") return editText(node, source, citable);
  if (node.type === "html" && !/^<br ?\/?>$/i.test(node.value)) {
    // Other clients draw HTML. As text, it is checked like the rest.
    const start = source.indexOf("<", spanOf(node).start);
    return [{ start, end: start + 1, text: "\\<", removed: 0 }];
  }
  return "children" in node ? node.children.flatMap((child) => editsIn(child, source, citable)) : [];
}

/** A definition would let words anywhere in the report, even those already sent, become a link. */
function editDefinitions(tree: Root, source: string, citable: Citable): Edit[] {
  return [...nodesIn(tree)].flatMap((node): Edit | Edit[] => {
    const { start, end } = spanOf(node);
    if (node.type === "definition")
      return { start, end, text: "", removed: isFetched(node.url, citable) ? 0 : 1 };
    if (node.type !== "footnoteDefinition") return [];
    const colon = source.indexOf("]:", start) + 1;
    return { start: colon, end: colon + 1, text: "", removed: 0 };
  });
}

/** One pass over a text and its tree. The edits are in order, and may uncover more. */
export function citationEdits(tree: Root, source: string, citable: Citable): Edit[] {
  const definitions = editDefinitions(tree, source, citable);
  return definitions.length > 0 ? definitions : editsIn(tree, source, citable);
}
