import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { sliceWhole } from "@/engine/text/clip";
import type { MessageTree, ReadMessage, Speech } from "./conversation";

/** One record of a source's own tree: a message, or a tool call or the like that lies between messages. */
export interface SourceNode {
  key: string;
  /** A key that names no node makes this one a root. */
  parentKey?: string;
  speech?: Speech;
  /** It brought in outside content, or was written from some. */
  outside?: boolean;
}

interface Placed extends Speech {
  above: Placed | undefined;
  below: Placed[];
  /** Its node's place in the file. */
  place: number;
  untrusted: boolean;
}

/** A text past the limit of one message becomes several, so that nothing is lost. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest; ) {
    const most = sliceWhole(rest, 0, LIMITS.messageChars);
    const lineEnd = most.length < rest.length ? most.lastIndexOf("\n") + 1 : 0;
    const piece = lineEnd > most.length / 2 ? most.slice(0, lineEnd) : most;
    if (piece.trim()) pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces;
}

const oldestFirst = (a: Placed, b: Placed) =>
  (a.at !== undefined && b.at !== undefined && a.at - b.at) || a.place - b.place;

/** Hangs each message on the nearest message above it. `nearest` gives that message for every node. */
function placeMessages(nodes: readonly SourceNode[]) {
  const keys = new Set(nodes.map(({ key }) => key));
  const children = new Map<string | undefined, [number, SourceNode][]>();
  for (const [place, node] of nodes.entries()) {
    const parentKey = node.parentKey !== undefined && keys.has(node.parentKey) ? node.parentKey : undefined;
    if (!children.get(parentKey)?.push([place, node])) children.set(parentKey, [[place, node]]);
  }

  const roots: Placed[] = [];
  const nearest = new Map<string, Placed | undefined>();
  const waiting: { key?: string; last?: Placed; outside: boolean }[] = [{ outside: false }];
  for (let from = waiting.pop(); from; from = waiting.pop()) {
    for (const [place, { key, speech, outside: reads = false }] of children.get(from.key) ?? []) {
      if (nearest.has(key)) continue;
      const outside = from.outside || reads;
      let { last } = from;
      for (const text of speech ? piecesOf(speech.text) : []) {
        const untrusted = outside && speech?.role === "assistant";
        const placed: Placed = { ...(speech as Speech), text, above: last, below: [], place, untrusted };
        (last?.below ?? roots).push(placed);
        last = placed;
      }
      nearest.set(key, last);
      waiting.push({ key, last, outside });
    }
  }
  if (nearest.size < keys.size) throw new AppError("invalid", "Its messages follow each other in a circle.");
  return { roots, nearest };
}

/** The messages of a source's tree. The active branch ends at `headKey`, or else at the newest leaf. */
export function buildTree(nodes: readonly SourceNode[], headKey?: string): MessageTree {
  const { roots, nearest } = placeMessages(nodes);
  const versions = new Map<Placed, number>();
  const waiting: Placed[] = [];
  const visit = (siblings: Placed[]) => {
    for (const [version, each] of [...siblings.sort(oldestFirst).entries()].reverse()) {
      versions.set(each, version);
      waiting.push(each);
    }
  };
  const depthFirst: Placed[] = [];
  visit(roots);
  for (let each = waiting.pop(); each; each = waiting.pop()) {
    depthFirst.push(each);
    visit(each.below);
  }

  const newestLeaf = () =>
    depthFirst
      .filter(({ below }) => below.length === 0)
      .sort(oldestFirst)
      .at(-1);
  const branch: Placed[] = [];
  const head = (headKey === undefined ? undefined : nearest.get(headKey)) ?? newestLeaf();
  for (let each = head; each; each = each.above) branch.push(each);

  const ordered = [...new Set([...branch.reverse(), ...depthFirst])];
  const indexes = new Map(ordered.map((each, index) => [each, index]));
  const messages = ordered.map((each): ReadMessage => {
    const { role, text, name, sourceId, at, forgotten, untrusted, above } = each;
    const parent = above ? (indexes.get(above) ?? null) : null;
    const version = versions.get(each) ?? 0;
    return { role, text, name, sourceId, at, forgotten, untrusted, parent, version };
  });
  return { messages, active: branch.length };
}
