/**
 * - `failure` names a failed test or an error; `suspect` may, as a line with ERROR in it does.
 * - `detail` explains the failure above it, and `echo` names one that another line reports.
 * - `exact` belongs to a diff.
 * - `passing` and `noise` are left out of a log.
 */
export type Role =
  "plain" | "failure" | "suspect" | "warning" | "detail" | "echo" | "summary" | "exact" | "passing" | "noise";

export interface Line {
  text: string;
  /** Its start without the indent. Patterns see only this, which bounds their work. */
  head: string;
  /** Where it starts in the whole output. */
  at: number;
  /** How many times running it was printed. */
  times: number;
  role: Role;
  /** A failure with its file, for when it is shown alone. */
  alone?: string;
}

const HEAD_CHARS = 300;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

export const indentOf = ({ text }: Line) => text.length - text.trimStart().length;
export const isFailure = ({ role }: Line) => role === "failure" || role === "suspect";
export const isKept = ({ role }: Line) => role !== "noise" && role !== "passing";
export const countOf = (lines: readonly Line[]) => lines.reduce((sum, { times }) => sum + times, 0);

/** Says of each line in turn whether it lies in a unified diff, by the lengths that the hunks declare. */
function followDiffs(): (text: string, before: string) => boolean {
  let [inFile, oldLeft, newLeft] = [false, 0, 0];
  return (text, before) => {
    if ((oldLeft > 0 || newLeft > 0) && /^(?:[-+ \\]|$)/.test(text)) {
      if (!/^[+\\]/.test(text)) oldLeft--;
      if (!/^[-\\]/.test(text)) newLeft--;
      return true;
    }
    const hunk = inFile ? HUNK.exec(text) : null;
    [oldLeft, newLeft] = hunk ? [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)] : [0, 0];
    inFile = !!hunk || (text.startsWith("+++ ") && before.startsWith("--- "));
    return inFile || text.startsWith("diff --git ") || text.startsWith("diff --cc ");
  };
}

export function toLines(output: string): Line[] {
  const lines: Line[] = [];
  const inDiff = followDiffs();
  let at = 0;
  for (const text of output.split("\n")) {
    const last = lines.at(-1);
    const role = inDiff(text, last?.text ?? "") ? "exact" : "plain";
    if (role === "plain" && last?.role === "plain" && last.text === text) last.times++;
    else lines.push({ text, head: text.trim().slice(0, HEAD_CHARS), at, times: 1, role });
    at += text.length + 1;
  }
  return lines;
}

/** A line with its count, or simply repeated where that is no longer. */
export function printLine({ text, times }: Pick<Line, "text" | "times">): string {
  if (times === 1) return text;
  const counted = `${text} [${times} times]`;
  return times > 2 && counted.length < (text.length + 1) * times - 1
    ? counted
    : Array(times).fill(text).join("\n");
}
