import type { BundledFile } from "./skill";

export interface TextChange {
  change: "same" | "added" | "removed";
  /** Whole lines. */
  text: string;
}

/** Past this many changed lines, finding the shortest difference takes too long, and helps no reader. */
const MOST_EDITS = 1000;

/** All of both texts, so that reading the difference is reading the whole. */
export async function compareTexts(before: string, after: string): Promise<TextChange[]> {
  const { diffLines } = await import("diff");
  const changes = diffLines(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) {
    return [
      { change: "removed", text: before },
      { change: "added", text: after },
    ];
  }
  return changes.map(({ added, removed, value }) => ({
    change: added ? "added" : removed ? "removed" : "same",
    text: value,
  }));
}

export type FileChange = BundledFile & { change: TextChange["change"] | "changed" };

export function compareFiles(before: readonly BundledFile[], after: readonly BundledFile[]): FileChange[] {
  const changeOf = ({ path, sha256 }: BundledFile) => {
    const old = before.find((file) => file.path === path);
    return !old ? "added" : old.sha256 === sha256 ? "same" : "changed";
  };
  const removed = before.filter(({ path }) => !after.some((file) => file.path === path));
  return [
    ...after.map((file): FileChange => ({ ...file, change: changeOf(file) })),
    ...removed.map((file): FileChange => ({ ...file, change: "removed" })),
  ];
}
