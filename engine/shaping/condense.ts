import { dropCodeFrames } from "./code-frames";
import { foldNearRepeats } from "./fold-repeats";
import { compactGitLog } from "./git-log";
import { groupFailures } from "./group-failures";
import { countOf, isKept, type Line, toLines } from "./line";
import { isLog, markLines } from "./mark-lines";
import { NOISE } from "./patterns";
import { readPytestReports } from "./pytest";
import { dropStackFrames } from "./stack-frames";
import { readTapBlocks } from "./tap";

export interface Condensed {
  kind: "log" | "git-log" | "diff" | "other";
  /** Those that are left, with their roles. */
  lines: Line[];
  /** What was done, in words for the model. */
  note: string;
}

function condenseLog(lines: Line[]): Condensed {
  dropStackFrames(lines);
  dropCodeFrames(lines);
  for (const line of lines) {
    if (line.role !== "plain" && line.role !== "warning" && line.role !== "summary") continue;
    if (NOISE.test(line.head)) line.role = "noise";
    else if (/^[-=⎯]{4}/.test(line.head)) line.text = line.text.replace(/([-=⎯])\1{3,}/g, "$1");
  }
  groupFailures(lines);
  // Some runners end on a pass, with no summary.
  const last = lines.findLast(({ role }) => role !== "noise");
  if (last?.role === "passing") last.role = "summary";
  const passing = countOf(lines.filter(({ role }) => role === "passing"));
  const note = passing > 0 ? `${passing} lines of passed or skipped tests and some noise` : "Some noise";
  return { kind: "log", lines: foldNearRepeats(lines.filter(isKept)), note: `${note} left out.` };
}

/**
 * Takes out of a command's output what a reader can do without, going by what it looks like. Lines of an
 * unknown kind that differ in their numbers may be data, and are folded only if there are more than `fits`
 * characters.
 */
export function condense(output: string, fits: number): Condensed {
  const lines = toLines(output);
  const hasDiff = lines.some(({ role }) => role === "exact");
  const isHistory = !hasDiff && compactGitLog(lines);
  // A commit's message may quote a failure.
  const isPatchLog = hasDiff && /^commit [\da-f]{7}/m.test(output);
  if (isPatchLog) return { kind: "diff", lines: [], note: "" };
  readTapBlocks(lines);
  readPytestReports(lines);
  markLines(lines);
  if (isLog(lines)) return condenseLog(lines);
  if (hasDiff) return { kind: "diff", lines: [], note: "" };
  for (const line of lines) if (line.role === "passing") line.role = "plain";
  if (isHistory) {
    return {
      kind: "git-log",
      lines: lines.filter(isKept),
      note: "A line a commit; [author] where it changes.",
    };
  }
  return { kind: "other", lines: output.length > fits ? foldNearRepeats(lines) : lines, note: "Shortened." };
}
