import { AsyncLocalStorage } from "node:async_hooks";
import type { Queries } from "@/db/scope";
import { AppError } from "@/engine/errors";
import { formatBytes } from "@/engine/text/format-bytes";
import type { Shelf } from "../storage";
import type { BlobSettings } from "./blob-settings";
import { Mirror, type MirrorPorts } from "./mirror";

/** A page or a download reads on for a while after it has asked for the folder. */
const RESTING_MS = 30_000;

interface Held {
  mirror: Mirror;
  /** How much work is under way in it. */
  holders: number;
  askedAt: number;
}

/** A request, a tool call or a job's step. */
interface Work {
  entered: Map<Held, Promise<Mirror["loss"]>>;
  hasEnded: boolean;
}

/** The mirrors of this process: who is at work in which, and which gives way when the cache is full. */
export function createMirrors(
  { cacheBytes, capacityBytes }: BlobSettings,
  ports: Omit<MirrorPorts, "makeRoom"> & { db: Queries; local: Shelf },
) {
  /** The one that was asked for longest ago comes first. */
  const mirrors = new Map<string, Held>();
  const current = new AsyncLocalStorage<Work>();
  const hasRested = (held: Held, ms: number) => held.holders === 0 && Date.now() - held.askedAt >= ms;

  async function evict(userId: string, held: Held, restedMs: number): Promise<void> {
    if (!hasRested(held, restedMs)) return;
    await held.mirror.drop(() => hasRested(held, restedMs));
    if (!hasRested(held, restedMs)) return;
    if (mirrors.get(userId) === held) mirrors.delete(userId);
    await ports.local.remove(`undo/${userId}`);
  }

  async function makeRoom(growing: Mirror, bytes: number): Promise<void> {
    if (bytes > cacheBytes) {
      throw new AppError(
        "too_large",
        `The workspace and its bin hold ${formatBytes(bytes)}, more than this server's cache of ${formatBytes(cacheBytes)}. Nothing is lost: the owner can raise A0P_CACHE_MB on a host with a larger disk.`,
      );
    }
    const others = [...mirrors].filter(([, { mirror }]) => mirror !== growing);
    const total = () => others.reduce((sum, [, { mirror }]) => sum + mirror.bytes, bytes);
    for (const [userId, held] of others) if (total() > capacityBytes) await evict(userId, held, RESTING_MS);
    if (total() > cacheBytes)
      throw new AppError(
        "unavailable",
        "This server has no room for your files just now. Try again in a minute.",
      );
  }

  function heldFor(userId: string): Held {
    const held = mirrors.get(userId) ?? {
      mirror: new Mirror({ db: ports.db, userId }, { ...ports, makeRoom }),
      holders: 0,
      askedAt: 0,
    };
    held.askedAt = Date.now();
    mirrors.delete(userId);
    mirrors.set(userId, held);
    return held;
  }

  function enter(held: Held): Promise<Mirror["loss"]> {
    held.holders++;
    return held.mirror.refresh().then(() => held.mirror.loss);
  }

  async function leave(held: Held, entering: Promise<Mirror["loss"]>): Promise<void> {
    try {
      // Work that never got the folder has changed nothing.
      await entering.then(
        (loss) => held.mirror.save(loss),
        () => {},
      );
    } finally {
      held.holders--;
      held.askedAt = Date.now();
    }
  }

  return {
    async refresh(userId: string): Promise<void> {
      const [held, work] = [heldFor(userId), current.getStore()];
      if (!work || work.hasEnded) {
        await enter(held).finally(() => held.holders--);
        return;
      }
      if (!work.entered.has(held)) work.entered.set(held, enter(held));
      await work.entered.get(held);
    },

    async saving<T>(run: () => T | Promise<T>): Promise<T> {
      const work: Work = { entered: new Map(), hasEnded: false };
      try {
        return await current.run(work, run);
      } finally {
        // What it started and left running, such as a turn, is no part of it.
        work.hasEnded = true;
        await Promise.all([...work.entered].map(([held, entering]) => leave(held, entering)));
      }
    },

    async evictResting(restedMs: number, only?: string): Promise<void> {
      for (const [userId, held] of [...mirrors])
        if (!only || only === userId) await evict(userId, held, restedMs);
    },
  };
}
