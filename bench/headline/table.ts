/** A figure, and the bounds on it. With `atLeast`, more is better. */
export interface Judged {
  value: number;
  must?: number;
  aim?: number;
  atLeast?: boolean;
  show(value: number): string;
}

export interface Row {
  measure: string;
  /** The floor's figure, or whatever else a0p's is set against. */
  against?: string;
  /** Left out where the judged figure is a0p's own, and no ratio. */
  a0p?: string;
  peer?: string;
  judged: Judged;
}

export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const times = (value: number) => `${value.toFixed(2)} ×`;
export const mib = (value: number) => `${value.toFixed(0)} MiB`;
export const seconds = (value: number) => `${value.toFixed(1)} s`;

const holds = ({ value, atLeast }: Judged, bound: number) => (atLeast ? value >= bound : value <= bound);

export const isMissed = ({ judged }: Row) => judged.must !== undefined && !holds(judged, judged.must);

export function tableOf(rows: Row[], withPeer: boolean): string {
  const head = ["Measure", "Against", "a0p", "Ratio", "Must reach", "Aim", ...(withPeer ? ["Peer"] : [])];
  const body = rows.map(({ measure, against = "", a0p, peer = "", judged }) => {
    const bound = (value?: number) =>
      value === undefined ? "" : `${judged.show(value)}${holds(judged, value) ? "" : ", missed"}`;
    const figures = a0p ? [a0p, judged.show(judged.value)] : [judged.show(judged.value), ""];
    return [measure, against, ...figures, bound(judged.must), bound(judged.aim), ...(withPeer ? [peer] : [])];
  });
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
