import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { Mutex } from "async-mutex";
import type { Scope } from "@/db/scope";
import {
  changeStampedFiles,
  listStoredFiles,
  readFileStamp,
  type StoredFile,
} from "@/db/stores/stored-files";
import { AppError, isAppError } from "@/engine/errors";
import { changesClash, changesOfTree, type TreeChanges } from "@/engine/files/merge-trees";
import { explainFileError } from "@/lib/workspace/file-errors";
import { statsAt } from "@/lib/workspace/folder";
import { inBatches } from "@/lib/workspace/in-batches";
import { removeTree } from "@/lib/workspace/whole-tree";
import { createFile } from "@/lib/workspace/write-atomically";
import { MAX_PATH_BYTES } from "../describe-found";
import { placesOfTrees } from "../layout";
import type { BlobStore } from "./blob-store";
import { CachedTree, type Files } from "./cached-tree";
import { keepContent, readContent } from "./contents";

const TRIES = 10;

export interface MirrorPorts {
  blobs: BlobStore;
  cache: string;
  /** Makes room for a mirror that is about to hold this much, or refuses. */
  makeRoom(mirror: Mirror, bytes: number): Promise<void>;
}

const clash = () =>
  new AppError(
    "conflict",
    "The same files were changed through another server at the same moment, so this was not saved. Try again.",
  );

const cacheLost = () =>
  new AppError("unavailable", "The server lost its copy of your files, so this was not saved. Try again.");

/** As when other work has moved a file a moment after it was found. */
const hasMoved = (error: unknown) => isAppError(error) && ["not_found", "invalid"].includes(error.code);

const bytesOf = (files: Iterable<StoredFile>) => [...files].reduce((sum, { size }) => sum + size, 0);

/** One user's workspace and bin on this machine, as a cache of the manifest and Blob. */
export class Mirror {
  /** Why changes were last thrown away. Work that was under way then must not be acknowledged. */
  loss: { error: unknown } | undefined;
  bytes = 0;
  /** The manifest as it was at `stamp`. Whatever differs from it on the disk has yet to be saved. */
  private base: Files = new Map();
  /** Undefined while nothing is on the disk. */
  private stamp: string | undefined;
  private readonly places: string[];
  private readonly tree: CachedTree;
  private readonly mutex = new Mutex();

  constructor(
    private readonly user: Scope,
    private readonly ports: MirrorPorts,
  ) {
    this.places = placesOfTrees(user.userId);
    this.tree = new CachedTree(ports.cache, this.places);
  }

  refresh = () => this.mutex.runExclusive(() => this.catchUp());

  /** Stores every change or none. `since` is `loss` as it was when the work began. */
  save(since: Mirror["loss"]): Promise<void> {
    return this.mutex.runExclusive(async () => {
      if (this.loss !== since) {
        // What the work wrote after the loss is half of a change. If it wrote nothing, newer work can go on.
        const error = this.loss?.error;
        const isClean = this.stamp === undefined || (await this.unsaved().catch(() => undefined))?.size === 0;
        if (!isClean) await this.discard(error);
        throw error;
      }
      await this.writeBack().catch(async (error: unknown) => {
        if (this.loss === since) await this.discard(error);
        throw error;
      });
    });
  }

  /** Takes it off the disk, if `isIdle` still holds when its turn has come. */
  drop = (isIdle: () => boolean) => this.mutex.runExclusive(() => (isIdle() ? this.wipe() : undefined));

  /** Older than all else in the mirror. Without it, a missing file was not deleted by the user. */
  private get mark() {
    return join(this.ports.cache, "mirrors", this.user.userId);
  }

  private async isWhole(): Promise<boolean> {
    const folders = [this.mark, ...this.places.map((place) => join(this.ports.cache, place))];
    return (await Promise.all(folders.map(statsAt))).every(Boolean);
  }

  private async wipe(): Promise<void> {
    [this.stamp, this.base, this.bytes] = [undefined, new Map(), 0];
    await removeTree(this.mark);
    for (const place of this.places) await removeTree(join(this.ports.cache, place));
  }

  private async discard(error: unknown): Promise<void> {
    this.loss = { error };
    await this.wipe();
  }

  private async readDisk(): Promise<Files> {
    for (let tries = 1; ; tries++) {
      const found = await this.tree.read().catch((error: unknown) => {
        if (!hasMoved(error) || tries === TRIES) throw error;
      });
      if (!(await this.isWhole())) throw cacheLost();
      if (found) return found;
    }
  }

  private async catchUp(): Promise<void> {
    if (this.stamp !== undefined && !(await this.isWhole())) await this.discard(cacheLost());
    // The stamp first: with newer rows than its own, they are only read once more.
    const stamp = await readFileStamp(this.user);
    if (stamp === this.stamp) return;
    const rows = await listStoredFiles(this.user.db, this.places);
    await this.ports.makeRoom(this, bytesOf(rows));
    if (this.stamp === undefined) {
      await this.wipe();
      await mkdir(this.mark, { recursive: true, mode: 0o700 });
      for (const place of this.places)
        await mkdir(join(this.ports.cache, place), { recursive: true, mode: 0o700 });
    }
    const stored: Files = new Map(rows.map((row) => [row.path, row]));
    const stage = await mkdtemp(`${this.mark}/`);
    try {
      const theirs = changesOfTree(this.base, stored);
      const staged = await this.download(theirs, stage);
      const failure = await this.takeIn(theirs, staged).catch((error: unknown) => error);
      if (failure && this.stamp === undefined) throw failure;
      if (failure) {
        await this.discard(isAppError(failure) && failure.code === "unavailable" ? failure : clash());
        return await this.catchUp();
      }
      [this.stamp, this.base, this.bytes] = [stamp, stored, bytesOf(rows)];
    } finally {
      await removeTree(stage);
    }
  }

  private async download(changes: TreeChanges<StoredFile>, stage: string): Promise<Map<string, string>> {
    const files = [...changes.values()].flatMap((entry) => (entry?.kind === "file" ? [entry] : []));
    const staged = await inBatches(files, async (file, index) => {
      const content = readContent(this.ports.blobs, file);
      await createFile(`${stage}/${index}`, content, { mode: file.mode, sync: false }).catch(
        (error: unknown) => {
          throw explainFileError(error, "The server's copy of your files");
        },
      );
      return [file.path, `${stage}/${index}`] as const;
    });
    return new Map(staged);
  }

  /** Brings other instances' changes to the disk, around those that have yet to be saved. */
  private async takeIn(theirs: TreeChanges<StoredFile>, staged: Map<string, string>): Promise<void> {
    const found = await this.readDisk();
    const ours = changesOfTree(this.base, found);
    if (changesClash(ours, theirs)) throw clash();
    await this.tree.apply(found, new Map([...theirs].filter(([path]) => !ours.has(path))), staged);
  }

  /** Two looks in a row agree, so that a move by other work is not taken for a deletion. */
  private async unsaved(): Promise<TreeChanges<StoredFile>> {
    let found = await this.readDisk();
    for (let looks = 1; looks < TRIES && changesOfTree(this.base, found).size > 0; looks++) {
      const before = found;
      found = await this.readDisk();
      if (changesOfTree(before, found).size === 0) break;
    }
    return changesOfTree(this.base, found);
  }

  private async writeBack(): Promise<void> {
    const { loss } = this;
    const sent = new Map<string, string>();
    for (let tries = 1; tries <= TRIES; tries++) {
      if (this.stamp === undefined) throw cacheLost();
      const changes = await this.unsaved();
      if (changes.size === 0) return;
      const files = await this.upload(changes, sent);
      if (!files) continue;
      const removed = [...changes.keys()].filter((path) => !changes.get(path));
      const stamp = await changeStampedFiles(this.user, this.stamp, files, removed);
      if (stamp) {
        for (const path of removed) this.base.delete(path);
        for (const file of files) this.base.set(file.path, file);
        [this.stamp, this.bytes] = [stamp, bytesOf(this.base.values())];
        return;
      }
      await this.catchUp();
      if (this.loss !== loss) throw this.loss?.error;
    }
    throw clash();
  }

  /** Content that Blob has already, as after a move, is not sent. Undefined if a file changed meanwhile. */
  private async upload(changes: TreeChanges<StoredFile>, sent: Map<string, string>) {
    const files = [...changes.values()].flatMap((entry) => entry ?? []);
    if (files.some(({ path }) => Buffer.byteLength(path) > MAX_PATH_BYTES))
      throw new AppError("invalid", "A path is too long for this server's storage, so nothing was saved.");
    const known = new Map([...this.base.values()].map(({ sha256, blob }) => [sha256, blob]));
    const blobOf = ({ sha256, size }: StoredFile) =>
      (size > 0 && (known.get(sha256) ?? sent.get(`${sha256}`))) || null;
    const lacksBlob = (file: StoredFile) => file.size > 0 && !blobOf(file);
    const distinct = new Map(files.filter(lacksBlob).map((file) => [file.sha256, file]));
    await inBatches([...distinct.values()], async ({ path }) => {
      try {
        const { sha256, blob } = await keepContent(this.ports.blobs, this.user.db, this.tree.contentOf(path));
        sent.set(sha256, blob);
      } catch (error) {
        if (!hasMoved(error)) throw error;
      }
    });
    return files.some(lacksBlob) ? undefined : files.map((file) => ({ ...file, blob: blobOf(file) }));
  }
}
