import { ancestorsOf } from "./path-words";

/** What lies at a path. Two with the same kind, mode and digest are the same. */
export interface TreeEntry {
  kind: "file" | "folder" | "link";
  mode: number;
  sha256?: string | null;
  target?: string | null;
}

export type Tree<Entry extends TreeEntry = TreeEntry> = ReadonlyMap<string, Entry>;

/** By path: what lies there now, or undefined for what has gone. */
export type TreeChanges<Entry extends TreeEntry = TreeEntry> = Map<string, Entry | undefined>;

const identityOf = (entry?: TreeEntry) =>
  entry && `${entry.kind} ${entry.mode} ${entry.sha256 ?? entry.target ?? ""}`;

const isSameEntry = (a?: TreeEntry, b?: TreeEntry) => identityOf(a) === identityOf(b);

export function changesOfTree<Entry extends TreeEntry>(before: Tree, after: Tree<Entry>): TreeChanges<Entry> {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  return new Map(
    paths
      .filter((path) => !isSameEntry(before.get(path), after.get(path)))
      .map((path) => [path, after.get(path)]),
  );
}

function losesItsFolder(changes: TreeChanges, others: TreeChanges): boolean {
  const isNoFolder = (folder: string) => others.has(folder) && others.get(folder)?.kind !== "folder";
  return [...changes].some(([path, entry]) => entry && ancestorsOf(path).some(isNoFolder));
}

/** Whether two sets of changes to one tree cannot both hold. */
export function changesClash(ours: TreeChanges, theirs: TreeChanges): boolean {
  return (
    [...ours].some(([path, entry]) => theirs.has(path) && !isSameEntry(entry, theirs.get(path))) ||
    losesItsFolder(ours, theirs) ||
    losesItsFolder(theirs, ours)
  );
}
