import { rm, writeFile } from "node:fs/promises";
import { findChanges, listUndoable, updateChanges } from "@/db/stores/file-changes";
import { DAY_MS } from "@/engine/calendar";
import { FILE_LIMITS } from "@/engine/files/limits";
import type { FileState } from "@/engine/undo/file-state";
import type { UserRuntime } from "@/lib/runtime/caller";
import { ignoring } from "@/lib/workspace/file-errors";
import { statsAt } from "@/lib/workspace/folder";
import { copyStoreOf } from "./copy-store";
import { copyBudget } from "./take-snapshot";

/** A copy this new may belong to a snapshot that is still being taken. */
const FRESH_MS = 60_000;
const KEPT_MS = FILE_LIMITS.undoDays * DAY_MS;

const copiesOf = (states: Iterable<FileState | null | undefined>) =>
  [...states].flatMap((state) =>
    state?.kind === "file" && state.hash ? [{ hash: state.hash, size: state.size }] : [],
  );

/** Lets the oldest answers expire, by age and by the budget, and removes the copies that nothing needs any more. */
export async function tidyCopies(user: UserRuntime, now: number): Promise<void> {
  const store = copyStoreOf(user);
  // In the order in which a copy passes from one to the next, so that none is missed on its way.
  const cache = await store.readCache();
  if (now - cache.takenAt > KEPT_MS) {
    cache.states.clear();
    await rm(store.at("cache"), { force: true });
  }
  const open = (await store.openCalls(() => true)).flatMap(({ before }) => before.map(([, state]) => state));
  const needed = new Set(copiesOf([...cache.states.values(), ...open]).map(({ hash }) => hash));

  let room = await copyBudget(user);
  const counted = new Set<string>();
  for (const [index, { answerId, createdAt }] of (await listUndoable(user)).entries()) {
    const copies = copiesOf((await findChanges(user, answerId))?.changes?.map(({ before }) => before) ?? []);
    for (const { hash, size } of copies) {
      if (!counted.has(hash)) room -= size;
      counted.add(hash);
    }
    if ((room < 0 && index > 0) || now - createdAt.getTime() > KEPT_MS) {
      await user.change((change) => updateChanges(change, answerId, { changes: null }));
    } else for (const { hash } of copies) needed.add(hash);
  }

  await store.removeCopies((hash) => needed.has(hash), now - FRESH_MS);
}

/** At most once a minute while the agent writes, on whichever instance, so that copies cannot pile up between sweeps. */
export async function tidyCopiesIfDue(user: UserRuntime): Promise<void> {
  const mark = copyStoreOf(user).at("tidied");
  const now = user.runtime.clock.now();
  if (now - ((await statsAt(mark))?.mtimeMs ?? 0) < FRESH_MS) return;
  await writeFile(mark, "").catch(ignoring("ENOSPC", "EDQUOT"));
  await tidyCopies(user, now);
}
