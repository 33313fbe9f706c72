import { visitTerms } from "./terms";

/** Where these terms stand in a text, from start to end. Matches that touch are one. */
export function highlight(text: string, terms: readonly string[]): [number, number][] {
  const spans: [number, number][] = [];
  visitTerms(text, (term, at, length) => {
    if (!terms.includes(term)) return;
    const [last, end] = [spans.at(-1), Math.min(at + length, text.length)];
    if (last && at <= last[1]) last[1] = Math.max(last[1], end);
    else if (at < end) spans.push([at, end]);
  });
  return spans;
}
