/** A stretch of the source. One that is not `parsed` is shown as it was typed. */
export interface Section {
  source: string;
  parsed: boolean;
  /** It was cut out of the middle of a block. */
  continues: boolean;
}

// The parser's time grows with the square of the markup that it is given at once.
const MARKUP = /\\.|&#\d+;|([*_~`[\]<>|@&]|[-+.)](?=[ \t])| {8}|\t)/g;
const WEIGHT = { cutAtBlock: 200, cutAnywhere: 1_200, inAll: 16_000 };

const FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})/;
const BEGINS_BLOCK = /^(?![-+*]\s|\d+[.)]\s)\S/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|: \t]+$/;

function weigh(line: string): number {
  let weight = 1;
  for (const match of line.matchAll(MARKUP)) if (match[1]) weight++;
  return weight;
}

/** Cuts Markdown into pieces that parse quickly. Where it cuts depends only on what came before. */
export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let section = { lines: [] as string[], weight: 0, parsed: true, continues: false };
  let total = 0;
  let fence: { closer: RegExp; alone: boolean } | undefined;
  let tableHead: string[] = [];

  function cut(next: Partial<typeof section> = {}) {
    const { lines, parsed, continues } = section;
    if (lines.length) sections.push({ source: lines.join("\n"), parsed, continues });
    section = { lines: [], weight: 0, parsed: true, continues: false, ...next };
  }

  const lines = markdown.split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1] ?? "";
    const [, indent, opener] = (!fence && FENCE.exec(line)) || [];
    // A fence at the margin is inside no other block, and what it holds is not parsed.
    const isCode = fence?.alone || indent === "";
    const weight = isCode ? 0 : weigh(line);
    total += weight;
    const parsed = isCode || (weight <= WEIGHT.cutAnywhere && total <= WEIGHT.inAll);
    const beginsBlock = !fence && !before.trim() && BEGINS_BLOCK.test(line);

    if (!line.trim() || opener) tableHead = [];
    if (indent === "" || (parsed && beginsBlock && section.weight > WEIGHT.cutAtBlock)) cut();
    else if (parsed !== section.parsed) cut({ parsed, continues: Boolean(before.trim() && line.trim()) });
    else if (parsed && section.weight + weight > WEIGHT.cutAnywhere) {
      cut({ lines: [...tableHead], continues: !tableHead.length });
    }
    section.lines.push(line);
    section.weight += weight;
    if (!fence && before.length + line.length < 1_000 && before.includes("|") && TABLE_RULE.test(line)) {
      tableHead = [before, line];
    }

    if (opener) {
      const closer = new RegExp(`^ {0,${indent ? 6 : 3}}${opener[0]}{${opener.length},}[ \\t]*$`);
      fence = { closer, alone: indent === "" };
    } else if (fence?.closer.test(line)) {
      if (fence.alone) cut();
      fence = undefined;
    }
  }
  cut();
  return sections;
}
