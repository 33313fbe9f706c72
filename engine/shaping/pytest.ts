import type { Line } from "./line";
import { PYTEST_HEADING } from "./patterns";
import { isLibraryPath } from "./stack-frames";

const PLACE = /^\S+\.py:\d+:/;

/** Of pytest's report on a failure, keeps the failing statements, their places and the `E` lines. */
export function readPytestReports(lines: Line[]): void {
  let [inSection, inReport, showsSource] = [false, false, false];
  for (const line of lines) {
    const { text, head } = line;
    if (line.role !== "plain") continue;
    if (/^=+ .* =+$/.test(head)) [inSection, inReport] = [/ (?:FAILURES|ERRORS) /.test(head), false];
    else if (inSection && PYTEST_HEADING.test(head)) {
      inReport = true;
      line.role = "failure";
      line.text = text.replace(/_{4,}/g, "___");
    } else if (/^-+ Captured /.test(head)) inReport = false;
    else if (inReport) {
      const isPlace = PLACE.test(head);
      const isListing = /^(?:\s|$|E\s*$|_ _ |self = )/.test(text) && !showsSource;
      line.role = (isPlace ? isLibraryPath(head) : isListing) ? "noise" : "detail";
      // In the short style, the failing statement follows its place.
      showsSource = isPlace && line.role === "detail" && head.includes(": in ");
    }
  }
}
