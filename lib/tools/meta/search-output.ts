import { AppError } from "@/engine/errors";
import { startWorkerThread } from "@/lib/sandbox/worker-thread";
import { excerpt, type LineMatch, type LinesToMatch } from "@/lib/workspace/search-text";

const TIMEOUT_MS = 5000;
const MOST_MATCHES = 500;
const NOTE_CHARS = 100;

interface OutputSearch {
  pattern: RegExp;
  offset: number;
  limit: number;
  signal: AbortSignal;
}

async function matchLines(question: LinesToMatch, signal: AbortSignal): Promise<LineMatch[]> {
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  const matcher = startWorkerThread<LinesToMatch, LineMatch[]>("lib/workspace/match-lines-thread.js");
  try {
    return await matcher.ask(question, AbortSignal.any([signal, deadline]));
  } catch (error) {
    throw deadline.aborted
      ? new AppError("invalid", "The search ran out of time. Simplify the pattern.")
      : error;
  } finally {
    await matcher.end();
  }
}

/** The matching lines from `offset` on, each after the offset at which to read it, in `limit` characters. */
export async function searchOutput(text: string, { pattern, offset, limit, signal }: OutputSearch) {
  const lines = text.slice(offset).split("\n");
  const matches = await matchLines({ pattern, lines, limit: MOST_MATCHES + 1 }, signal);
  const shown: string[] = [];
  let [at, passed, room] = [offset, 0, limit - NOTE_CHARS];
  for (const { index, column } of matches) {
    for (; passed < index; passed++) at += (lines[passed]?.length ?? 0) + 1;
    const row = `${at}: ${excerpt(lines[index] ?? "", column)}`;
    room -= row.length + 1;
    if (room < 0 || shown.length === MOST_MATCHES)
      return `${shown.join("\n")}\n[More matches from offset ${at}.]`;
    shown.push(row);
  }
  return shown.join("\n") || "No matches.";
}
