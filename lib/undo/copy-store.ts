import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { FileState, Snapshot } from "@/engine/undo/file-state";
import type { UserRuntime } from "@/lib/runtime/caller";
import { ignoring } from "@/lib/workspace/file-errors";
import { inBatches } from "@/lib/workspace/in-batches";
import { createFile } from "@/lib/workspace/write-atomically";

/** A call that is under way, or that a crash cut short: the workspace as it was before it. */
export interface OpenCall {
  conversationId: string;
  turnId: string;
  callId: string;
  /** The only paths that it can change, if it said so. */
  scope?: string[];
  before: [string, FileState | null][];
}

/** The last snapshot of the whole workspace, which spares the next from reading files that have not changed. */
export interface StatCache {
  takenAt: number;
  states: Snapshot;
}

/**
 * Outside the workspace: `copies/<SHA-256>`, `open/<turn>.<call>` for each open call, and `cache`.
 * All of it is on the local disk. With Blob, a call that a crash cuts short has saved nothing, and only copies are shared.
 * Copies are not synced one by one, and are checked against their hash when they are used.
 */
export function copyStoreOf({ runtime: { storage }, userId }: UserRuntime) {
  const key = (name: string) => `undo/${userId}/${name}`;
  const at = (name: string) => storage.pathOf(key(name));
  const { local } = storage;
  const write = (name: string, value: unknown) => local.put(key(name), Buffer.from(JSON.stringify(value)));
  async function read<T>(name: string): Promise<T | undefined> {
    const text = await readFile(at(name), "utf8").catch(ignoring("ENOENT"));
    return text && JSON.parse(text);
  }
  // A model chooses the ids of its calls.
  const nameOf = ({ turnId, callId }: OpenCall) =>
    `open/${turnId}.${createHash("sha256").update(callId).digest("hex")}`;

  return {
    at,

    /** Puts the copies that an answer's Undo will need where every instance finds them. */
    async share(hashes: string[]): Promise<void> {
      if (storage === local) return;
      await inBatches([...new Set(hashes)], async (hash) => {
        const copy = await local.open(key(`copies/${hash}`));
        if (copy) await storage.put(key(`copies/${hash}`), copy).finally(() => copy.destroy());
      });
    },

    async removeCopies(isNeeded: (hash: string) => boolean, olderThan: number): Promise<void> {
      for (const shelf of new Set([local, storage])) {
        for (const name of await shelf.names(key("copies"))) {
          const modifiedMs = isNeeded(name) ? undefined : await shelf.modifiedMs(key(`copies/${name}`));
          if (modifiedMs !== undefined && modifiedMs < olderThan) await shelf.remove(key(`copies/${name}`));
        }
      }
    },

    /** False if the copy is gone or damaged. */
    async fetch(hash: string, to: string, mode: number): Promise<boolean> {
      const shared = async () => {
        const copy = await storage.open(key(`copies/${hash}`));
        return copy && buffer(copy);
      };
      const bytes = (await readFile(at(`copies/${hash}`)).catch(ignoring("ENOENT"))) ?? (await shared());
      const isWhole = bytes !== undefined && createHash("sha256").update(bytes).digest("hex") === hash;
      // The cache would go on vouching for a copy that is not whole.
      await (isWhole ? createFile(to, bytes, { mode, sync: false }) : local.remove(key("cache")));
      return isWhole;
    },

    async readCache(): Promise<StatCache> {
      const stored = await read<{ takenAt: number; states: OpenCall["before"] }>("cache");
      return { takenAt: stored?.takenAt ?? 0, states: new Map(stored?.states) };
    },
    writeCache: ({ takenAt, states }: StatCache) => write("cache", { takenAt, states: [...states] }),

    open: (call: OpenCall) => write(nameOf(call), call),
    close: (call: OpenCall) => local.remove(key(nameOf(call))),

    async openCalls(isWanted: (turnId: string) => boolean | Promise<boolean>): Promise<OpenCall[]> {
      const calls: OpenCall[] = [];
      for (const name of await local.names(key("open"))) {
        const wanted = !name.endsWith(".partial") && (await isWanted(name.slice(0, name.lastIndexOf("."))));
        const call = wanted && (await read<OpenCall>(`open/${name}`));
        if (call) calls.push(call);
      }
      return calls;
    },
  };
}
