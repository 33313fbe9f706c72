import { setTimeout as sleep } from "node:timers/promises";
import { listOpenTurns, type OpenTurn, type TurnRow } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requestStop } from "./transitions";

/** Long enough for the lease of a dead holder to lapse. */
const SETTLE_MS = 6000;
const POLL_MS = 50;

/** Stops the user's turns that match, on whichever instance they run, and waits for them to be stored. */
export async function stopTurns(
  user: UserRuntime,
  by: NonNullable<TurnRow["stopRequested"]>,
  matches: (turn: OpenTurn) => boolean,
): Promise<void> {
  const { turns } = user.runtime;
  let left = await user.change(async (change) => {
    const stopping = (await listOpenTurns(change)).filter(matches);
    for (const turn of stopping) {
      requestStop(change, turn, by);
      const { id, conversationId } = turn;
      change.audit(decision("turn.stopped", { conversationId, refs: [id], facts: { by } }));
    }
    return stopping;
  });
  for (const { id } of left) turns.running(id)?.update({ stopRequested: by });

  for (const deadline = Date.now() + SETTLE_MS; left.length > 0 && Date.now() < deadline; ) {
    if (left.some(({ id }) => !turns.running(id))) await turns.dispatch(user.userId);
    await Promise.race([
      Promise.all(left.map(({ id }) => turns.running(id)?.released ?? sleep(POLL_MS))),
      sleep(POLL_MS * 10),
    ]);
    const ids = new Set(left.map(({ id }) => id));
    left = (await listOpenTurns(user)).filter(({ id, stopRequested }) => ids.has(id) && stopRequested);
  }
}
