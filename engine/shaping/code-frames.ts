import type { Line } from "./line";
import { COMPILER_ERROR, COMPILER_REMARK } from "./patterns";

const NUMBERED = /^(?:> *)?(\d+) *\|/;
const GUTTER = /^(?:\+\+\+ )?\|/;
const UNDERLINE = /^(?:\| *)?[~^][~^ ]*$/;
const SUGGESTED = /^\| +\+[+ ]*$/;
const RUST_PLACE = /^--> \S/;

type Quoter = "runner" | "compiler" | "rustc";

const quoterOf = (head: string): Quoter =>
  COMPILER_ERROR.test(head) || COMPILER_REMARK.test(head) ? "compiler" : "runner";

/**
 * Drops the source that is quoted under a failure. A compiler has named the line, so all of it goes but the
 * words and the mends that rustc writes beside it. A test runner's failing statement stays.
 */
export function dropCodeFrames(lines: Line[]): void {
  let quoter: Quoter | undefined;
  let [inFrame, lineNumber] = [false, ""];
  for (const [at, line] of lines.entries()) {
    const { head, role } = line;
    const [before, after] = [lines[at - 1], lines[at + 1]];
    if (role === "failure" || role === "warning" || role === "suspect") quoter = quoterOf(head);
    else if (role === "passing" || role === "summary") quoter = undefined;
    if (!quoter || role !== "plain") continue;

    if (RUST_PLACE.test(head) && before) {
      [quoter, inFrame, line.role] = ["rustc", true, "noise"];
      before.text += ` ${head}`;
      continue;
    }
    const numbered = NUMBERED.exec(head);
    const isUnderlined = UNDERLINE.test(after?.head ?? "");
    inFrame = !!numbered || (GUTTER.test(head) && (inFrame || quoter === "rustc"));
    lineNumber = numbered?.[1] ?? lineNumber;
    const label = quoter === "rustc" && inFrame && !numbered ? head.replace(/^[-|^~+_/ ]+/, "") : "";
    if (label) line.text = `  line ${lineNumber}: ${label}`;
    else if (
      (quoter === "runner" && isUnderlined) ||
      (quoter === "rustc" && SUGGESTED.test(after?.head ?? ""))
    )
      line.text = `  ${line.text.trim().replace(/\| +/, "| ")}`;
    else if (inFrame || isUnderlined || UNDERLINE.test(head)) line.role = "noise";
  }
}
