export type Mark = "bold" | "italic" | "strike";

export interface Span extends Partial<Record<Mark, boolean>> {
  text: string;
  code?: boolean;
  href?: string;
}

/** A line as it is shown. It holds all that it needs, so a message may begin or end at any. */
export interface Line {
  spans: Span[];
  /** How deep in the structure the break before it lies: 0 between blocks. Messages end at the shallowest. */
  depth: number;
  quoted?: boolean;
  heading?: boolean;
  /** Set in a block of code, if only to "". */
  language?: string;
}

export const textOf = ({ spans }: Pick<Line, "spans">) => spans.reduce((text, span) => text + span.text, "");

/** The apps refuse a message of nothing but spaces and invisible characters. */
export const isBlank = (text: string) => !/[^\s\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);

/** Neighbours with the same key, together. */
export function runsOf<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const runs: [Key, Item[]][] = [];
  for (const item of items) {
    const key = keyOf(item);
    const last = runs.at(-1);
    if (last && last[0] === key) last[1].push(item);
    else runs.push([key, [item]]);
  }
  return runs;
}

/** Breaks spans at their line breaks. */
export function linesOf(spans: readonly Span[]): Line[] {
  let line: Line = { spans: [], depth: 0 };
  const lines = [line];
  for (const span of spans) {
    for (const [index, text] of span.text.split(/\r\n?|\n/).entries()) {
      if (index > 0) {
        line = { spans: [], depth: 1 };
        lines.push(line);
      }
      if (text) line.spans.push(text === span.text ? span : { ...span, text });
    }
  }
  return lines;
}

/** Code breaks best at a blank line. */
export function codeLines(text: string, name?: string | null): Line[] {
  if (isBlank(text)) return [];
  const language = /^[\w+#.-]{1,30}$/.exec(name ?? "")?.[0] ?? "";
  return linesOf([{ text }]).map(({ spans, depth }) => ({
    spans,
    depth: spans.length ? depth * 2 : depth,
    language,
  }));
}

/** Puts blocks under one another, with or without a blank line between them. */
export const stack = (blocks: readonly Line[][], spaced: boolean): Line[] =>
  blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) =>
      spaced && index ? [{ spans: [], depth: lines[0]?.depth ?? 0 }, ...lines] : lines,
    );

/** Makes one block of several. */
export const nest = (lines: readonly Line[]): Line[] =>
  lines.map((line, index) => ({ ...line, depth: index ? line.depth + 1 : 0 }));
