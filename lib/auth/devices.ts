import { deleteSessions, selectSessions } from "@/db/stores/sessions";
import { notFound } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { readSessionId } from "./sessions";

/** The browsers that are signed in: this one first, then the most recently used. */
export async function listDevices(caller: Caller, headers: Headers) {
  const [sessions, ownId] = await Promise.all([
    selectSessions(caller),
    readSessionId(caller.runtime, headers),
  ]);
  return sessions
    .map(({ device, ...session }) => ({
      ...session,
      name: device ?? "Unknown browser",
      current: session.id === ownId,
    }))
    .sort((a, b) => Number(b.current) - Number(a.current));
}

export async function signDeviceOut(caller: Caller, id: string): Promise<void> {
  if (!(await caller.change((change) => deleteSessions(change, { only: id })))) throw notFound("device");
}

export async function signOthersOut(caller: Caller, headers: Headers): Promise<{ ended: number }> {
  const except = await readSessionId(caller.runtime, headers);
  return { ended: await caller.change((change) => deleteSessions(change, { except })) };
}
