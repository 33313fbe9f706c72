import { indentOf, isKept, type Line } from "./line";
import { PYTEST_HEADING, THROWN } from "./patterns";

const MOST_DETAILS = 60;
const MESSAGE_LINES = 2;
const MOST_TITLE_LINES = 8;
const ESLINT_PROBLEM = /^\d+:\d+ +(?:error|warning) /;

const lastName = (title: string) => title.split(/ [>›] /).at(-1) ?? "";
const pytestName = (id: string) => id.slice(id.indexOf("::") + 2).replaceAll("::", ".");

/** The ways to name a failed test. A runner may use several, and then the first of them here is the one counted. */
const MENTIONS: [RegExp, (named: string) => string][] = [
  [/^(?:FAIL +|● )(.+)/, lastName],
  [/^(?:FAILED|ERROR) (.+?)(?: - |$)/, pytestName],
  [/^---- (.+) stdout ----$/, String],
  [PYTEST_HEADING, String],
  [/^(\S+::.*) (?:FAILED|ERROR)\b/, pytestName],
  [/^test (.+) \.\.\. FAILED$/, String],
  [/^[×✕] (.+?)(?: \(?\d+ ?m?s\)?)?$/, lastName],
];

/** Marks as an echo each mention for which a better one of the same name exists. */
function markEchoes(failures: readonly Line[]): void {
  const counted = new Map<string, number>();
  for (const [pattern, nameOf] of MENTIONS) {
    const unmatched = new Map(counted);
    for (const line of failures) {
      const named = line.role === "failure" && pattern.exec(line.head)?.[1];
      if (!named) continue;
      const name = nameOf(named);
      const left = unmatched.get(name) ?? 0;
      if (left > 0) line.role = "echo";
      if (left > 0) unmatched.set(name, left - 1);
      else counted.set(name, (counted.get(name) ?? 0) + 1);
    }
  }
}

/** Mocha lists a failure by number, and later reports it under a title that has a line for each suite. */
function joinMochaTitles(lines: readonly Line[]): void {
  const listed = new Map<string, Line>();
  for (const [at, line] of lines.entries()) {
    const number = line.role === "failure" && /^\d+(?=\) )/.exec(line.head)?.[0];
    if (!number) continue;
    const listing = listed.get(number);
    const title = lines.slice(at + 1, at + MOST_TITLE_LINES);
    const end = title.findIndex((next) => next.head.endsWith(":") || indentOf(next) <= indentOf(line));
    const rest = title[end]?.head.endsWith(":") && !line.head.endsWith(":") ? title.slice(0, end + 1) : [];
    if (
      !listing ||
      ![line, ...rest].some(({ head }) => head.includes(listing.head.slice(number.length + 2)))
    ) {
      listed.set(number, line);
      continue;
    }
    listed.delete(number);
    listing.role = "echo";
    for (const next of rest.filter(({ role }) => role !== "failure")) {
      line.text += ` ${next.text.trim()}`;
      next.role = "noise";
    }
  }
}

/** ESLint names a file once, above its problems. */
function nameEslintFiles(lines: readonly Line[]): void {
  let file = "";
  for (const line of lines) {
    if (!ESLINT_PROBLEM.test(line.head)) file = line.head;
    else {
      line.text = line.text.trim().replace(/ {2,}/g, " ");
      line.alone = `${file}:${line.text}`;
    }
  }
}

function markDetails(lines: readonly Line[]): void {
  let [room, hasThrown] = [0, false];
  for (const line of lines) {
    const { role, head } = line;
    const isThrown = role === "suspect" && THROWN.test(head);
    // An alarming line belongs to the failure above if it is that failure's message, or part of its diff.
    const isOwn = isThrown ? !hasThrown : room > MOST_DETAILS - MESSAGE_LINES || /^[-+] /.test(head);
    if (role === "failure") [room, hasThrown] = [MOST_DETAILS, false];
    else if (role === "passing" || role === "summary" || role === "warning") room = 0;
    else if (role === "suspect" && !(room > 0 && isOwn)) {
      if (isThrown) [room, hasThrown] = [MOST_DETAILS, true];
    } else if (room > 0 && isKept(line) && role !== "echo") {
      line.role = "detail";
      room--;
      hasThrown ||= isThrown;
    }
  }
}

/** node:test prints each failure in full where it happens, and again at the end. */
function dropReportsMadeTwice(lines: readonly Line[]): void {
  const recapAt = lines.findLastIndex(({ head }) => head === "✖ failing tests:");
  if (recapAt === -1) return;
  const recapped = new Set(lines.slice(recapAt).map(({ head }) => head));
  let repeated = false;
  for (const line of lines.slice(0, recapAt).filter(isKept)) {
    if (line.role !== "detail") repeated = line.role === "failure" && /^✖ .*ms\)$/.test(line.head);
    if (repeated && recapped.has(line.head)) line.role = "noise";
    // A suite, which failed only through its tests.
    else if (repeated && line.role === "failure") line.role = "echo";
  }
}

/** Finds what belongs to each failure of a log, and counts a failure once however often it is named. */
export function groupFailures(lines: Line[]): void {
  joinMochaTitles(lines);
  nameEslintFiles(lines);
  markDetails(lines);
  dropReportsMadeTwice(lines);
  markEchoes(lines.filter(({ role }) => role === "failure"));
}
