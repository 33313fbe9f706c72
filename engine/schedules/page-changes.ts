import { structuredPatch } from "diff";
import { cleanText } from "@/engine/text/clean-text";
import { sliceWhole } from "@/engine/text/clip";

const COMPARED_CHARS = 500_000;
const SHOWN_CHARS = 8000;
const MOST_EDITS = 1000;

/** What of a page counts: its lines of words. Links are left out, as their addresses often differ at each visit. */
export function comparableText(text: string, containing?: string): string {
  const wanted = containing?.toLowerCase() ?? "";
  const lines = cleanText(sliceWhole(text, 0, COMPARED_CHARS))
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .replace(/<(?:https?|mailto):[^\s<>]*>/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    );
  return lines.filter((line) => line !== "" && line.toLowerCase().includes(wanted)).join("\n");
}

/** Of a long line, such as a page of JSON, the part around the place where it departs from the other text. */
function nearChange(line: string, other: string): string {
  let at = 0;
  while (at < line.length && line[at] === other[at]) at++;
  return at > 500 ? `…${sliceWhole(line, at - 200)}` : line;
}

function changedLines(before: string, after: string): string[] {
  const ended = (text: string) => text && `${text}\n`;
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", {
    context: 2,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return after.split("\n").map((line) => `+ ${line}`);
  return patch.hunks.flatMap(({ lines }, hunk) => {
    const [removed = "", added = ""] = ["-", "+"].map((sign) =>
      lines.find((line) => line[0] === sign)?.slice(1),
    );
    const shown = lines.map((line) => {
      const near = nearChange(line.slice(1), line[0] === "-" ? added : removed);
      return `${line[0]} ${near.length > 2000 ? `${sliceWhole(near, 0, 2000)}…` : near}`;
    });
    return hunk === 0 ? shown : ["…", ...shown];
  });
}

/** `full` has the lines around each change too. */
export function pageChanges(before: string, after: string): { full: string; brief: string } {
  const lines = changedLines(before, after);
  const within = (text: string) =>
    text.length > SHOWN_CHARS
      ? `${sliceWhole(text, 0, SHOWN_CHARS)}\n[More has changed than is shown.]`
      : text;
  return {
    full: within(lines.join("\n")),
    brief: within(lines.filter((line) => /^[+-]/.test(line)).join("\n")),
  };
}
