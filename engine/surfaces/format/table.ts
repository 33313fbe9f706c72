import type { Table } from "mdast";
import { type Reading, spansOf } from "./inline";
import { codeLines, type Line, linesOf, nest, type Span, stack, textOf } from "./line";

/** What a phone shows of a block of code without wrapping it. */
const GRID = { width: 34, rows: 30 };
const LABELS = { most: 20, length: 80 };
const ONE_COLUMN_EACH = /^[ -~\u00a1-\u02ff\u0370-\u052f\u2010-\u2027€]*$/;

type Row = Span[][];

function grid(rows: Row[], align: Table["align"]): Line[] | undefined {
  if (rows.length > GRID.rows || rows.flat(2).some((span) => span.href || span.strike)) return undefined;
  const cells = rows.map((row) => row.map((spans) => textOf({ spans })));
  const widths = Array.from({ length: Math.max(...cells.map((row) => row.length)) }, (_, column) =>
    Math.max(1, ...cells.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width)).join("  ");
  if (rule.length > GRID.width || !ONE_COLUMN_EACH.test(cells.flat().join(""))) return undefined;
  const lines = cells.map((row) =>
    row
      .map((cell, column) => cell[align?.[column] === "right" ? "padStart" : "padEnd"](widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return codeLines(lines.toSpliced(1, 0, rule).join("\n"));
}

function record(head: Row, row: Row): Line[] {
  const fields = Array.from({ length: Math.max(head.length, row.length) }, (_, column) => {
    const label = head[column] ?? [];
    const spans = [...label, { text: textOf({ spans: label }) && ": " }, ...(row[column] ?? [])];
    return linesOf(column ? spans : spans.map((span) => ({ ...span, bold: true })));
  });
  return nest(fields.flat());
}

const barred = (row: Row) =>
  linesOf(row.flatMap((cell, column) => (column ? [{ text: " | " }, ...cell] : cell)));

/** A small table is a grid. In any other, each row is a paragraph that names its columns. */
export function tableLines(table: Table, reading: Reading): Line[] {
  const rows = table.children.map((row) =>
    row.children.map(({ children }) =>
      spansOf(
        // A cell has no other way to break a line.
        children.map((node) =>
          node.type === "html" && /^<br ?\/?>$/i.test(node.value) ? { type: "break" } : node,
        ),
        {},
        reading,
      ),
    ),
  );
  const [head = [], ...body] = rows;
  const canLabel =
    body.length > 0 &&
    head.length <= LABELS.most &&
    head.every((spans) => textOf({ spans }).length <= LABELS.length);
  return (
    grid(rows, table.align) ??
    nest(
      canLabel
        ? stack(
            body.map((row) => record(head, row)),
            true,
          )
        : rows.flatMap(barred),
    )
  );
}
