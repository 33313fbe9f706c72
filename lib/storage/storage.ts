import type { Readable } from "node:stream";
import type { BlobStore } from "./blob/blob-store";

export type Content = Uint8Array | AsyncIterable<Uint8Array>;

/** Files by key. Keys are `/`-separated and chosen by the server. */
export interface Shelf {
  /** Stores all of it or none of it. */
  put(key: string, content: Content): Promise<void>;
  /** Undefined when there is no such key. */
  open(key: string): Promise<Readable | undefined>;
  /** Also every key below this one. */
  remove(key: string): Promise<void>;
  /** What lies directly below a key. */
  names(key: string): Promise<string[]>;
  /** Undefined when there is no such key. */
  modifiedMs(key: string): Promise<number | undefined>;
}

/** Where files that are not rows live: the data folder, or Blob with a cache on this machine. */
export interface FileStorage extends Shelf {
  /** Only where storage is Blob. */
  blobs?: BlobStore;
  /** The disk, for what no other machine needs. Where storage is a folder, it is the storage itself. */
  local: Shelf;
  /** The path of a key of `local`. */
  pathOf(key: string): string;
  /** The most that a user's workspace and bin together, or a file for `withPath`, may hold. */
  capacityBytes: number;
  /** Lends a stored file as a path, for a reader that jumps about in it. If there is no such key, nothing is at the path. */
  withPath<T>(key: string, use: (path: string) => Promise<T>): Promise<T>;
  /** The user's workspace as a folder on this machine, made if it is missing. */
  workspace(userId: string): Promise<string>;
  /** Brings the user's workspace and bin on this machine up to date, as `workspace` does. */
  refresh(userId: string): Promise<void>;
  /** What `work` did to the workspaces and bins that it asked for is stored when this returns. Else it fails. */
  saving<T>(work: () => T | Promise<T>): Promise<T>;
  /** Deletes what nothing needs any more. */
  sweep(): Promise<void>;
  /** Every file of a user. Call it before the user's rows go, since they name the uploads of imports. */
  removeUser(userId: string): Promise<void>;
}
