import type { Stats } from "node:fs";
import { lutimes, mkdir, rename, rmdir, symlink, unlink } from "node:fs/promises";
import { join } from "node:path";
import type { StoredFile } from "@/db/stores/stored-files";
import type { TreeChanges } from "@/engine/files/merge-trees";
import { fileError } from "@/lib/workspace/file-errors";
import { sha256Of, stampOf, statsAt } from "@/lib/workspace/folder";
import { moveWithoutReplacing } from "@/lib/workspace/move-entry";
import { AS_FOUND, bytesOfFound, type Walked, walkTree, withFoundFile } from "@/lib/workspace/walk-tree";
import { withEntry } from "@/lib/workspace/with-entry";
import { describeFound } from "../describe-found";

/** A file that is written again within one tick of the file system's clock keeps its stamp. */
const CLOCK_TICK_MS = 50;

export type Files = Map<string, StoredFile>;

/** Some folders of a cache, by the paths of the manifest. It follows no link, since a command may be at work in them. */
export class CachedTree {
  /** Each file as it was last seen. With a hash, it need not be read while its stamp is the same. */
  private seen = new Map<string, { stamp: string; sha256?: string }>();

  constructor(
    private readonly cache: string,
    private readonly places: string[],
  ) {}

  private locate(path: string): [root: string, inside: string] {
    const place = this.places.find((each) => path.startsWith(`${each}/`));
    if (!place) throw new Error(`${path} lies outside the tree.`);
    return [join(this.cache, place), path.slice(place.length + 1)];
  }

  private note(path: string, stats: Stats, sha256: string, at: number): void {
    const isSettled = Math.abs(at - stats.mtimeMs) > CLOCK_TICK_MS;
    this.seen.set(path, { stamp: stampOf(stats), sha256: isSettled ? sha256 : undefined });
  }

  private async hashOf(
    root: string,
    path: string,
    { path: inside, stats }: Walked,
    at: number,
  ): Promise<string> {
    const seen = this.seen.get(path);
    const sha256 =
      (seen?.stamp === stampOf(stats) && seen.sha256) || (await withFoundFile(root, inside, sha256Of));
    this.note(path, stats, sha256, at);
    return sha256;
  }

  /** What is on the disk. No file has its blob yet. It fails if something goes while it is being looked at. */
  async read(): Promise<Files> {
    const found: Files = new Map();
    const at = Date.now();
    for (const place of this.places) {
      const root = join(this.cache, place);
      for await (const walked of walkTree(root, "")) {
        const entry = await describeFound(root, place, walked);
        if (!entry) continue;
        const sha256 = entry.kind === "file" ? await this.hashOf(root, entry.path, walked, at) : null;
        found.set(entry.path, { ...entry, sha256, blob: null });
      }
    }
    for (const path of this.seen.keys()) if (found.get(path)?.kind !== "file") this.seen.delete(path);
    return found;
  }

  contentOf = (path: string) => bytesOfFound(...this.locate(path));

  /** `staged` has each new file, whole. It fails rather than replace anything that `read` has not seen. */
  async apply(found: Files, changes: TreeChanges<StoredFile>, staged: Map<string, string>): Promise<void> {
    const paths = [...changes.keys()].sort();
    for (const path of paths.filter((each) => found.has(each)).reverse())
      await this.at(path, (at) => this.clear(at, path, changes.get(path)));
    for (const path of paths) {
      const entry = changes.get(path);
      if (entry) await this.at(path, (at) => this.place(at, entry, staged.get(path) ?? ""));
    }
  }

  private async at(path: string, use: (hostPath: string) => Promise<void>): Promise<void> {
    await withEntry(...this.locate(path), ({ folder, name }) => use(folder.at(name)), AS_FOUND);
  }

  private async clear(hostPath: string, path: string, next?: StoredFile): Promise<void> {
    const stats = await statsAt(hostPath);
    if (stats?.isDirectory()) return rmdir(hostPath);
    if (stats?.isFile() && stampOf(stats) !== this.seen.get(path)?.stamp) throw fileError("EEXIST");
    // A file that takes a file's place does so in one step.
    if (stats && !(stats.isFile() && next?.kind === "file")) await unlink(hostPath);
  }

  private async place(hostPath: string, entry: StoredFile, staged: string): Promise<void> {
    if (entry.kind === "folder") await mkdir(hostPath);
    else if (entry.kind === "link") await symlink(entry.target ?? "", hostPath);
    else await (this.seen.has(entry.path) ? rename : moveWithoutReplacing)(staged, hostPath);
    await lutimes(hostPath, new Date(), new Date(entry.modifiedMs));
    const stats = entry.sha256 && (await statsAt(hostPath));
    if (stats && entry.sha256) this.note(entry.path, stats, entry.sha256, Date.now());
  }
}
