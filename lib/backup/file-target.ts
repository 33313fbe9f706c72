import type { Described } from "@/lib/storage/describe-found";

/** Where a restore puts files. Nothing is to be seen there before `publish`. */
export interface FileTarget {
  /** Reads `content` to its end. */
  add(entry: Described, content: AsyncIterable<Uint8Array>): Promise<void>;
  publish(): Promise<void>;
  /** Takes back all of it, whether published or not. */
  abandon(): Promise<void>;
}
