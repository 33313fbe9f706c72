import type { Line, Role } from "./line";
import * as patterns from "./patterns";
import { isFrame } from "./stack-frames";

/** A checklist has ticks too, and a run that was cut short has no summary. */
const TICKS_OF_A_RUN = 20;
const FRAMES_OF_A_CRASH = 3;
const NUMBERED = /^\d+\) \S/;

function roleOf(head: string, isMocha: boolean): Role {
  if (patterns.SUMMARY.test(head)) return "summary";
  // Before the failures, since a test that passes may have any name.
  if (patterns.PASS.test(head)) return "passing";
  if (patterns.ABOUT_FAILURES.test(head)) return "plain";
  if (patterns.FAILURE.test(head) || (isMocha && NUMBERED.test(head))) return "failure";
  if (patterns.COMPILER_REMARK.test(head)) return "warning";
  if (patterns.NOISE.test(head)) return "plain";
  return patterns.THROWN.test(head) || patterns.SUSPECT.test(head) ? "suspect" : "plain";
}

/** Gives each line that has none yet the role that its own words suggest. */
export function markLines(lines: Line[]): void {
  const isMocha = lines.some(({ head }) => /^\d+ failing$/.test(head));
  for (const line of lines) {
    if (line.role === "plain" && line.head.length > 2) line.role = roleOf(line.head, isMocha);
  }
}

/** Whether a test runner, a compiler or a crash wrote these marked lines. */
export function isLog(lines: readonly Line[]): boolean {
  let [ticks, frames] = [0, 0];
  return lines.some((line) => {
    const { role, head } = line;
    if (role === "summary") return true;
    if (role === "passing") return patterns.RUNNER_PASS.test(head) || ++ticks >= TICKS_OF_A_RUN;
    if (role === "failure") return patterns.RUNNER_FAILURE.test(head) || patterns.COMPILER_ERROR.test(head);
    if (role === "warning") return !head.startsWith("warning");
    return role === "plain" && (head.startsWith("--> ") || isFrame(line)) && ++frames >= FRAMES_OF_A_CRASH;
  });
}
