import type { FileEntry, SearchResults } from "@/engine/files/schemas";
import { escapeRegExp } from "@/engine/text/escape";
import type { UserRuntime } from "@/lib/runtime/caller";
import { searchText } from "@/lib/workspace/search-text";
import { describeEntry } from "./list-folder";
import { LOOK_MS, lookThrough } from "./look-through";
import { atFolder, workspaceOf } from "./paths";

const MAX_NAMES = 100;

/** The words as they stand, in any case, and whether an accent is part of its letter or follows it. */
function patternOf(words: string): RegExp {
  const forms = ["NFC", "NFD"].map((form) => escapeRegExp(words.normalize(form)));
  return new RegExp([...new Set(forms)].join("|"), "iu");
}

/** The names and the lines of text, below a folder, that hold the words. */
export async function findFiles(
  user: UserRuntime,
  { q, path = "" }: { q: string; path?: string },
  signal = new AbortController().signal,
): Promise<SearchResults> {
  const workspace = await workspaceOf(user);
  const top = await atFolder(user, path, async (_folder, found) => found);
  const pattern = patternOf(q);
  const names: FileEntry[] = [];
  const [missedNames, text] = await Promise.all([
    lookThrough(workspace, top, async ({ name, path, stats }) =>
      pattern.test(name) && names.push(describeEntry(path, stats)) === MAX_NAMES ? "enough" : undefined,
    ),
    searchText(workspace, { pattern, path: top, signal, timeoutMs: LOOK_MS }),
  ]);
  const lines = text.found.map((match) => ({ ...match, path: match.path.replace(/^\.\//, "") }));
  return { names, lines, incomplete: missedNames || text.incomplete !== undefined };
}
