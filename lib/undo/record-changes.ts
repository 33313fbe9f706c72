import { findOwnConversation } from "@/db/stores/conversations";
import { findChanges, putChanges } from "@/db/stores/file-changes";
import { ancestorsOf, joinPath, nameOf, parentOf } from "@/engine/files/path-words";
import { listChanges } from "@/engine/undo/changes-view";
import { changesBetween, mergeChanges } from "@/engine/undo/file-state";
import { workspaceOf } from "@/lib/files/paths";
import type { UserRuntime } from "@/lib/runtime/caller";
import { withEntry } from "@/lib/workspace/with-entry";
import { copyStoreOf, type OpenCall } from "./copy-store";
import { takeSnapshot } from "./take-snapshot";

type CallIds = Pick<OpenCall, "conversationId" | "turnId" | "callId">;

/** Where a path leads once its links are followed, though its folders may not exist yet. */
async function realPathOf(workspace: string, path: string): Promise<string> {
  return withEntry(workspace, path, async (entry) => entry.path).catch(async () =>
    path === "" ? "" : joinPath(await realPathOf(workspace, parentOf(path)), nameOf(path)),
  );
}

async function scopeOf(user: UserRuntime, file: string): Promise<string[] | undefined> {
  const path = await realPathOf(await workspaceOf(user), file);
  const isPlain = path.split("/").every((name) => !["", ".", ".."].includes(name));
  return isPlain ? [...ancestorsOf(path), path] : undefined;
}

/** Is on disk before the call may change anything, so that what it changed can be found after a crash. */
export async function openCall(
  user: UserRuntime,
  ids: CallIds,
  onlyFile: string | undefined,
  signal: AbortSignal,
): Promise<OpenCall> {
  await closeLostCalls(user, (turnId) => turnId === ids.turnId);
  let scope = onlyFile === undefined ? undefined : await scopeOf(user, onlyFile);
  let before = await takeSnapshot(user, scope, signal);
  // A link that is left in the path leads to something that does not exist yet.
  if (scope && [...before.values()].some((state) => state?.kind === "link")) {
    scope = undefined;
    before = await takeSnapshot(user, scope, signal);
  }
  const call = { ...ids, scope, before: [...before] };
  await copyStoreOf(user).open(call);
  return call;
}

/** Adds what the call changed to its answer's record. A call that changed nothing writes nothing. */
export async function closeCall(
  user: UserRuntime,
  call: OpenCall,
  { interrupted = false } = {},
): Promise<void> {
  const { conversationId, turnId: answerId, callId } = call;
  const latest = changesBetween(new Map(call.before), await takeSnapshot(user, call.scope));
  if (latest.length > 0) {
    await copyStoreOf(user).share(
      latest.flatMap(({ before }) => (before?.kind === "file" && before.hash) || []),
    );
    await user.change(async (change) => {
      const [conversation, row] = await Promise.all([
        findOwnConversation(change, conversationId),
        findChanges(change, answerId),
      ]);
      const changes = mergeChanges(row?.changes ?? [], latest);
      if (!conversation || row?.callIds.includes(callId) || (!row && changes.length === 0)) return;
      putChanges(change, {
        ...{ answerId, conversationId, changes },
        callIds: [...(row?.callIds ?? []), callId],
        listed: listChanges(changes),
        interrupted: interrupted || (row?.interrupted ?? false),
        createdAt: new Date(user.runtime.clock.now()),
      });
    });
  }
  await copyStoreOf(user).close(call);
}

/** For calls whose process died: the workspace as it is now stands in for how they left it. */
export async function closeLostCalls(
  user: UserRuntime,
  isLost: (turnId: string) => boolean | Promise<boolean>,
): Promise<void> {
  for (const call of await copyStoreOf(user).openCalls(isLost))
    await closeCall(user, call, { interrupted: true });
}
