import { countOf, type Line } from "./line";

const SHORTEST_RUN = 5;
const LONGEST_CYCLE = 4;

/** Numbers and hashes vary between lines that say the same. A line without a word is data, and like no other. */
function likenessOf({ role, text, head }: Line): string | undefined {
  const mayFold = role === "plain" || role === "detail" || role === "warning";
  if (!mayFold || !/\p{L}{3}/u.test(head)) return undefined;
  // In a failure's detail the numbers may be the point.
  return role === "plain" ? text.replace(/[\da-f]{7,}|\d+/g, "0") : text;
}

/** Of a run of lines, or of groups of lines, that differ only in numbers, leaves the first and the last. */
export function foldNearRepeats(lines: readonly Line[]): Line[] {
  const likeness = lines.map(likenessOf);
  const runEnd = (start: number, cycle: number) => {
    let end = start + cycle;
    while (likeness[end] !== undefined && likeness[end] === likeness[end - cycle]) end++;
    return end;
  };
  const folded: Line[] = [];
  for (let at = 0; at < lines.length; ) {
    let cycle = 1;
    while (cycle <= LONGEST_CYCLE && runEnd(at, cycle) - at < SHORTEST_RUN * cycle) cycle++;
    const end = cycle > LONGEST_CYCLE ? at + 1 : runEnd(at, cycle);
    const middle = lines.slice(at + cycle, Math.max(at + cycle, end - cycle));
    if (middle[0]) {
      const count = { ...middle[0], text: `[${countOf(middle)} similar lines]`, times: 1 };
      folded.push(...lines.slice(at, at + cycle), count, ...lines.slice(end - cycle, end));
    } else folded.push(...lines.slice(at, end));
    at = end;
  }
  return folded;
}
