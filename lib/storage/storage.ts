import type { Readable } from "node:stream";

/** Where files that are not rows live: a folder today, so a shared volume between servers. */
export interface FileStorage {
  /** Stores all of it or none of it. Keys are `/`-separated and chosen by the server. */
  put(key: string, content: Readable | Uint8Array): Promise<void>;
  /** Undefined when there is no such key. */
  open(key: string): Promise<Readable | undefined>;
  /** Its path on this machine, for a reader that jumps about in it. */
  pathOf(key: string): string;
  /** Also every key below this one. */
  remove(key: string): Promise<void>;
  /** The user's workspace as a folder on this machine, made if it is missing. */
  workspace(userId: string): Promise<string>;
  /** Every file of a user. Call it before the user's rows go, since they name the uploads of imports. */
  removeUser(userId: string): Promise<void>;
}
