import { NOTHING_MORE } from "@/engine/brain/tasks";
import { sliceWhole } from "@/engine/text/clip";
import { RESEARCH_LIMITS } from "./sources";

const LIST_MARK = /^(?:[-*•]|\d{1,2}[.)])\s+/;
/** A fence, a heading, a bracket of a JSON list, or a line that leads up to the list. */
const NO_QUERY = /^(?:```|#|[[\]{}]\s*$)|:\**$/;

export const wantsNothing = (reply: string) =>
  new RegExp(`^\\W*${NOTHING_MORE}\\b`).test(reply) || /^\W*none\W*$/i.test(reply);

/** Within what `web_search` takes. */
export const asQuery = (text: string) => sliceWhole(text.trim().split(/\s+/, 50).join(" "), 0, 400);

function linesOf(reply: string): string[] {
  try {
    const list: unknown = JSON.parse(reply.replace(/^```\w*|```$/g, ""));
    if (Array.isArray(list)) return list.filter((item) => typeof item === "string");
  } catch {
    // Most replies are plain lines, as was asked.
  }
  const lines = reply.split("\n").map((line) => line.trim());
  const listed = lines.filter((line) => LIST_MARK.test(line));
  return (listed.length > 0 ? listed : lines.filter((line) => !NO_QUERY.test(line))).map((line) =>
    line.replace(LIST_MARK, "").replace(/^(\*\*|`|")([^"`*]+)\1,?$/, "$2"),
  );
}

/** The searches in a plan, however the model laid them out. */
export function readQueries(reply: string): string[] {
  const queries = linesOf(reply.trim())
    .map(asQuery)
    .filter((query) => /[\p{L}\p{N}]/u.test(query));
  return [...new Set(queries)].slice(0, RESEARCH_LIMITS.searches);
}

/** The numbers, from 1 to `count`, that a reply chooses. */
export function readPicks(reply: string, count: number): number[] {
  // In a list, only the number that leads a line is a choice: the rest may be a title.
  const leading = [...reply.matchAll(/^\W*(?:result\W*)?(\d+)(?![\d,]|\s*(?:and|&)? ?\d+\W*$)/gim)];
  const found = leading.length > 1 ? leading.map(([, number]) => number) : (reply.match(/\d+/g) ?? []);
  const picks = found.map(Number).filter((number) => number >= 1 && number <= count);
  return [...new Set(picks)].slice(0, RESEARCH_LIMITS.pages);
}
