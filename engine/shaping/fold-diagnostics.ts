import { type Fitted, printShort } from "./fit-lines";
import { isFailure, type Line } from "./line";

/** `file(line,column): message` or `file:line:column: message`. */
const DIAGNOSTIC = /^([^:]+?)(\(\d+,\d+\)|:\d+(?::\d+)?)(?::| -) (.+)/;

/**
 * Says each of a compiler's messages once, over all its places, for as many failures as fit. One renamed
 * field makes the same error a hundred times.
 */
export function foldDiagnostics(lines: readonly Line[], room: number): Fitted {
  const ending = lines.filter(
    (line, at) => (at === 0 && line.head.startsWith("[")) || line.role === "summary",
  );
  const frame = ending.slice(0, 3).map(printShort);
  const failures = lines.filter(isFailure);
  const reports = new Map<string | Line, { text: string; file: string }>();
  let left = room - frame.join("\n").length;
  let taken = 0;
  for (const line of failures) {
    const whole = printShort(line);
    const [, file = "", place, message] = (line.times === 1 && DIAGNOSTIC.exec(whole)) || [];
    const before = message ? reports.get(message) : undefined;
    const where = before?.file === file ? ` ${place}` : `\n  ${file}${place}`;
    const added = !message ? whole : before ? where : message + where;
    left -= added.length + (before ? 0 : 1);
    if (left < 0) break;
    reports.set(message ?? line, { text: (before?.text ?? "") + added, file });
    taken += 1;
  }
  const text = [...frame, ...[...reports.values()].map((report) => report.text)].join("\n");
  return { text, missing: failures.slice(taken) };
}
