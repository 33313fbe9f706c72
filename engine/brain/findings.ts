import { type Hit, hitsIn, type Page, pagesIn, wasTried } from "@/engine/research/sources";
import { withoutThinking } from "@/engine/text/without-thinking";
import { type AnswerPart, isToolPart, type ToolPart, textOf } from "@/engine/turn/entry";
import { isStagePart, type StagePart, stands } from "./parts";
import type { Stage } from "./preset";

export const wordsOf = ({ agent }: StagePart) => withoutThinking(textOf(agent.parts));

/** What earlier stages have for a later one. */
export interface Findings {
  /** Heaviest first. */
  drafts: StagePart[];
  critiques: StagePart[];
  /** Search results that nobody has tried to fetch. */
  hits: Hit[];
  pages: Page[];
  /** What has been searched for. */
  searched: ToolPart[];
}

/** The parts of each order that has begun: its stages, and the calls that a0p made for them. */
function byOrder(parts: readonly AnswerPart[]): Map<number, AnswerPart[]> {
  const orders = new Map<number, AnswerPart[]>();
  let current: AnswerPart[] = [];
  for (const part of parts) {
    if (part.type === "round") break;
    if (isStagePart(part)) {
      current = orders.get(part.order) ?? [];
      orders.set(part.order, current);
    }
    current.push(part);
  }
  return orders;
}

export function findingsFor({ order, role, input }: Stage, parts: readonly AnswerPart[]): Findings {
  const earlier = [...byOrder(parts)].flatMap(([each, own]) => (each < order ? [own] : []));
  const calls = earlier.flat().filter(isToolPart);
  // Numbered once for all stages, so that a number means the same page to each.
  const allPages = pagesIn(calls);

  function foundIn(given: readonly AnswerPart[]): Findings {
    const stood = role === "read" ? [] : given.filter(isStagePart).filter(stands);
    const hits = role === "read" ? hitsIn(given.filter(isToolPart)) : [];
    return {
      drafts: stood.filter((stage) => stage.role === "draft").sort((a, b) => b.weight - a.weight),
      critiques: stood.filter((stage) => stage.role === "critique"),
      hits: hits.filter(({ url }) => !wasTried(url, calls)),
      pages: role === "read" ? [] : allPages.filter(({ call }) => given.includes(call)),
      searched: calls.filter(({ name }) => name === "web_search"),
    };
  }

  if (input !== "previous") return foundIn(input === "all" ? earlier.flat() : []);
  const each = earlier.map(foundIn);
  // A step that failed must not hide the one before it. Results that a read has passed over stay passed over.
  return (role === "read" ? each.at(-1) : each.findLast(hasAny)) ?? foundIn([]);
}

export const hasAny = ({ drafts, critiques, hits, pages }: Findings) =>
  drafts.length + critiques.length + hits.length + pages.length > 0;
