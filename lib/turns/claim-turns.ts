import type { Change } from "@/db/scope";
import { findOwnConversation } from "@/db/stores/conversations";
import { readStanding } from "@/db/stores/standing";
import { listOpenTurns } from "@/db/stores/turns";
import { beginQueued, hasRoomToRun, type Lease, takeOver } from "./transitions";

/** Takes the lease of each of the user's turns that may run now and that nobody is running. */
export async function claimTurns(change: Change, runsHere: (turnId: string) => boolean): Promise<Lease[]> {
  const [open, { halt }] = await Promise.all([listOpenTurns(change), readStanding(change)]);
  const leases: Lease[] = [];
  for (const turn of open) {
    // The server may have died between an emergency stop and its reaching this turn.
    if (halt) turn.stopRequested ??= "emergency";
    if (turn.status === "running" && turn.lapsed && !runsHere(turn.id)) leases.push(takeOver(change, turn));
    if (turn.status !== "queued") continue;

    const behindAnother = open.some(
      (other) => other.conversationId === turn.conversationId && other.status !== "queued",
    );
    // A turn that was stopped only has to end, so it does not wait for room.
    if (behindAnother || !(turn.stopRequested || hasRoomToRun(open))) continue;
    const conversation = await findOwnConversation(change, turn.conversationId);
    if (!conversation) continue;
    leases.push(beginQueued(change, turn, conversation.headId));
    turn.status = "running";
  }
  return leases;
}
