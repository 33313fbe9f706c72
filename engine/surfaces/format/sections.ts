/** A stretch of the source. What is `typed` has too much markup to parse, and is shown with it. */
export interface Section {
  kind: "markdown" | "typed" | "code";
  lines: string[];
  language?: string;
  /** It was cut out of the middle of a block. */
  continues?: boolean;
}

// The parser's time grows with the square of the markup that it is given at once, and faster with nesting.
// It stops at each word that begins as "http" does, and looks ahead from each of a run of stops.
const MARKUP = /!\[|[*_~`[\]<>|@&\\\t]|[-+.)](?= )| {8}|[!"'),.:;?](?=[!"'),.:;?])|(?<![a-z])h/gi;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}/;
const WEIGHT = { image: 10, cutAtBlock: 200, cutAnywhere: 1_200, inAll: 12_000 };

const FENCE = /^( {0,3})(`{3,}(?!`)(?=[^`]*$)|~{3,})\s*(\S*)/;
const BEGINS_BLOCK = /^(?![-+*]\s|\d+[.)]\s)\S/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|: \t]+$/;

function weigh(line: string): number {
  let weight = 1;
  for (const [sign] of line.matchAll(MARKUP)) weight += sign === "![" ? WEIGHT.image : 1;
  return weight;
}

/** Cuts Markdown into pieces that parse quickly. Where it cuts depends only on what came before. */
export function sectionsOf(markdown: string): Section[] {
  let section: Section = { kind: "markdown", lines: [] };
  const sections = [section];
  let held = 0;
  let total = 0;
  let closer: RegExp | undefined;
  let tableHead: string[] = [];

  function begin(kind: Section["kind"], more?: Partial<Section>) {
    section = { kind, lines: [], ...more };
    sections.push(section);
    held = 0;
  }

  const lines = markdown.split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1] ?? "";
    const inFence = Boolean(closer);
    const [, indent, fence, language] = (!inFence && FENCE.exec(line)) || [];
    if (fence) closer = new RegExp(`^ {0,${indent ? 6 : 3}}${fence[0]}{${fence.length},}[ \\t]*$`);
    else if (closer?.test(line)) closer = undefined;
    if (fence || !line.trim()) tableHead = [];

    // A fence at the margin is inside no other block, so it needs no parser.
    if (indent === "") begin("code", { language });
    else if (section.kind === "code") closer ? section.lines.push(line) : begin("markdown");
    else {
      const weight = weigh(line);
      const isHeavy = weight > WEIGHT.cutAnywhere || TOO_DEEP.test(line);
      if (!isHeavy) total += weight;
      const kind = isHeavy || total > WEIGHT.inAll ? "typed" : "markdown";
      const beginsBlock = !inFence && !before.trim() && BEGINS_BLOCK.test(line);
      if (kind !== section.kind) begin(kind, { continues: Boolean(before.trim() && line.trim()) });
      else if (beginsBlock && held > WEIGHT.cutAtBlock) begin(kind);
      else if (held + weight > WEIGHT.cutAnywhere)
        begin(kind, { lines: [...tableHead], continues: !tableHead.length });
      section.lines.push(line);
      if (kind === "markdown") held += weight;
      if (!inFence && before.length + line.length < 1_000 && before.includes("|") && TABLE_RULE.test(line)) {
        tableHead = [before, line];
      }
    }
  }
  return sections.filter(({ lines }) => lines.length > 0);
}
