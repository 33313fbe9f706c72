import { startWorkerThread } from "@/lib/sandbox/worker-thread";
import { codeOf } from "./file-errors";
import { openFile } from "./folder";
import { readLines } from "./read-lines";
import { walkFiles } from "./walk-files";
import { type Entry, withEntry } from "./with-entry";
import { displayPath } from "./workspace-path";

const MAX_MATCHES = 200;
const EXCERPT_CHARS = 240;

export interface LinesToMatch {
  pattern: RegExp;
  lines: string[];
  limit: number;
}

export interface LineMatch {
  index: number;
  column: number;
}

interface Search {
  pattern: RegExp;
  path: string;
  signal: AbortSignal;
  timeoutMs: number;
}

export interface SearchOutcome {
  /** As `path:line: text`. */
  matches: string[];
  incomplete?: "matches" | "time" | "unreadable";
}

export async function searchText(workspace: string, search: Search): Promise<SearchOutcome> {
  const deadline = AbortSignal.timeout(search.timeoutMs);
  const signal = AbortSignal.any([search.signal, deadline]);
  const matcher = startWorkerThread<LinesToMatch, LineMatch[]>("lib/workspace/match-lines-thread.js");
  const outcome: SearchOutcome = { matches: [] };
  const room = () => MAX_MATCHES - outcome.matches.length;
  const missed = () => {
    outcome.incomplete = "unreadable";
  };

  async function searchFile({ folder, name, path }: Entry & { path: string }): Promise<void> {
    const file = await openFile(folder, name);
    try {
      let firstLine = 1;
      for await (const lines of readLines(file, signal)) {
        const found = await matcher.ask({ pattern: search.pattern, lines, limit: room() }, signal);
        for (const { index, column } of found) {
          outcome.matches.push(
            `${displayPath(path)}:${firstLine + index}: ${excerpt(lines[index] ?? "", column)}`,
          );
        }
        if (room() === 0) return;
        firstLine += lines.length;
      }
    } finally {
      await file.close();
    }
  }

  try {
    return await withEntry(workspace, search.path, async (start) => {
      const top = search.path.replace(/(?<=.)\/$/, "") || ".";
      for await (const entry of walkFiles(start, top, missed)) {
        await searchFile(entry).catch((error: unknown) => {
          const askedFor = entry.path === top;
          if (askedFor || signal.aborted || !codeOf(error)) throw error;
          if (codeOf(error) !== "BINARY") missed();
        });
        if (room() === 0) return { ...outcome, incomplete: "matches" };
        signal.throwIfAborted();
      }
      return outcome;
    });
  } catch (error) {
    search.signal.throwIfAborted();
    if (deadline.aborted) return { ...outcome, incomplete: "time" };
    throw error;
  } finally {
    await matcher.end();
  }
}

function excerpt(line: string, column: number): string {
  if (line.length <= EXCERPT_CHARS) return line;
  const from = Math.max(0, column - EXCERPT_CHARS / 3);
  const to = from + EXCERPT_CHARS;
  return `${from > 0 ? "…" : ""}${line.slice(from, to).toWellFormed()}${to < line.length ? "…" : ""}`;
}
