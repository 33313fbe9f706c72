import { randomUUID } from "node:crypto";
import { mkdir, readdir, utimes } from "node:fs/promises";
import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import { HOUR_MS } from "@/engine/calendar";
import type { Runtime } from "@/lib/runtime/runtime";
import { ignoring } from "@/lib/workspace/file-errors";
import { statsAt } from "@/lib/workspace/folder";
import { removeTree } from "@/lib/workspace/whole-tree";

const FOLDER = "drafts";
/** Past the longest command, so that no draft is forgotten while it is in use. */
const REMEMBERED_MS = 2 * HOUR_MS;
const KEPT_MS = 4 * HOUR_MS;

/**
 * A copy of one repository, in which the coding agent's tools work. It is only a cache: the workspace and the open
 * proposals make it anew, so each process has its own.
 */
export interface Draft {
  /** Stands for the workspace, and holds the repository at its usual path. */
  root: string;
  lock: Mutex;
  /** The turn whose commands may have left things in it. */
  answerId?: string;
  /** When it was last brought up to date. */
  preparedAt: number;
  /** The ignored folders that have been copied for that turn. */
  copied: Set<string>;
  /** The paths at which a proposal stands in for the user's file. */
  proposed: Set<string>;
}

export type Drafts = LRUCache<string, Draft>;

export const createDrafts = (): Drafts =>
  new LRUCache({ max: 10_000, ttl: REMEMBERED_MS, updateAgeOnGet: true });

export function draftOf({ drafts, storage }: Runtime, userId: string, repo: string): Draft {
  const key = `${userId}/${repo}`;
  const draft = drafts.get(key) ?? {
    root: storage.pathOf(`${FOLDER}/${userId}/${randomUUID()}`),
    lock: new Mutex(),
    preparedAt: 0,
    copied: new Set(),
    proposed: new Set(),
  };
  drafts.set(key, draft);
  return draft;
}

export async function keepDraft({ root }: Draft): Promise<void> {
  await mkdir(root, { recursive: true, mode: 0o700 });
  await utimes(root, new Date(), new Date());
}

/** Also those of a process that has died. */
export async function removeIdleDrafts({ storage }: Runtime, now = Date.now()): Promise<void> {
  const inside = async (folder: string) =>
    ((await readdir(folder).catch(ignoring("ENOENT"))) ?? []).map((name) => `${folder}/${name}`);
  for (const ofOneUser of await inside(storage.pathOf(FOLDER))) {
    for (const root of await inside(ofOneUser)) {
      const stats = await statsAt(root);
      if (stats && now - stats.mtimeMs > KEPT_MS) await removeTree(root);
    }
  }
}
