import type { Line } from "./line";

/** Whoever asks for one or two commits wants to read them. */
const FEWEST_COMMITS = 3;
const COMMIT = /^commit ([\da-f]{7,64})( \(.*\))?$/;
const HEADER = /^(Merge|Author|AuthorDate|Commit|CommitDate|Date): +(.*)/;
const GIT_DATE = /^\w{3} (\w{3}) (\d\d?) [\d:]{8} (\d{4})/;
const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

function dayOf(date: string): string {
  const [, month, day = "", year] = GIT_DATE.exec(date) ?? [];
  if (!month) return date;
  return `${year}-${String(MONTHS.indexOf(month) / 3 + 1).padStart(2, "0")}-${day.padStart(2, "0")}`;
}

const startsCommit = (lines: readonly Line[], at: number) =>
  lines[at]?.text.startsWith("commit ") &&
  COMMIT.test(lines[at].head) &&
  HEADER.test(lines[at + 1]?.head ?? "");

/** Turns each commit of `git log` into one line, and says whether it did. Lists of files stay. */
export function compactGitLog(lines: Line[]): boolean {
  const starts = [...lines.keys()].filter((at) => startsCommit(lines, at));
  if (starts.length < FEWEST_COMMITS) return false;
  let lastAuthor = "";
  for (const [index, start] of starts.entries()) {
    const [first, ...rest] = lines.slice(start, starts[index + 1]);
    if (!first) continue;
    const headers = new Map<string | undefined, string | undefined>();
    let subject: string | undefined;
    for (const line of rest) {
      const header = subject === undefined ? HEADER.exec(line.head) : null;
      const isMessage = line.text.startsWith("    ");
      if (isMessage) subject ??= line.text.trim();
      else if (header) headers.set(header[1], header[2]);
      else if (line.head) break;
      line.role = "noise";
    }
    for (const line of rest) if (!line.head) line.role = "noise";
    const [, hash = "", refs = ""] = COMMIT.exec(first.head) ?? [];
    const author = headers.get("Author")?.split(" <")[0] ?? "";
    const day = dayOf(headers.get("Date") ?? headers.get("AuthorDate") ?? "");
    const words = [hash.slice(0, 8) + refs, day, author !== lastAuthor && `[${author}]`, subject];
    first.text = words.filter(Boolean).join(" ");
    first.role = "exact";
    lastAuthor = author;
  }
  return true;
}
