import { codeOf } from "./file-errors";
import { walkFiles } from "./walk-files";
import { type Entry, withEntry } from "./with-entry";

export interface SearchScope {
  path: string;
  signal: AbortSignal;
  timeoutMs: number;
}

/** Why a search may have missed something. */
export type Incomplete = "matches" | "time" | "unreadable";

/** Gives each file under a path to `search`, which says whether it has found enough. */
export async function searchEachFile(
  workspace: string,
  scope: SearchScope,
  search: (entry: Entry & { path: string }, signal: AbortSignal) => Promise<boolean>,
): Promise<Incomplete | undefined> {
  const deadline = AbortSignal.timeout(scope.timeoutMs);
  const signal = AbortSignal.any([scope.signal, deadline]);
  let incomplete: Incomplete | undefined;
  const missed = () => {
    incomplete = "unreadable";
  };
  try {
    return await withEntry(workspace, scope.path, async (start) => {
      const top = scope.path.replace(/(?<=.)\/$/, "") || ".";
      for await (const entry of walkFiles(start, top, missed)) {
        const hasEnough = await search(entry, signal).catch((error: unknown) => {
          const askedFor = entry.path === top;
          if (askedFor || signal.aborted || !codeOf(error)) throw error;
          if (codeOf(error) !== "BINARY") missed();
        });
        if (hasEnough) return "matches";
        signal.throwIfAborted();
      }
      return incomplete;
    });
  } catch (error) {
    scope.signal.throwIfAborted();
    if (deadline.aborted) return "time";
    throw error;
  }
}
