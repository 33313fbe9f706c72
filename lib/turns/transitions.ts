import type { Change } from "@/db/scope";
import { withdrawApprovals } from "@/db/stores/approvals";
import { moveHead } from "@/db/stores/conversations";
import { insertEntry } from "@/db/stores/entries";
import { type OpenTurn, type TurnRow, updateTurn } from "@/db/stores/turns";
import { LIMITS } from "@/engine/limits";
import { dismissApprovals } from "@/lib/notifications/approvals";

/** A turn whose lease this process has just taken. */
export type Lease = Pick<
  TurnRow,
  | "id"
  | "userId"
  | "conversationId"
  | "slot"
  | "fence"
  | "notices"
  | "takeovers"
  | "stopRequested"
  | "steered"
> &
  Partial<Pick<TurnRow, "charter" | "surface">>;

export function hasRoomToRun(open: readonly Pick<OpenTurn, "status">[]): boolean {
  return open.filter(({ status }) => status === "running").length < LIMITS.runningTurnsPerUser;
}

/** Gives a turn its place in the conversation: an empty answer, which its end fills in. */
export function placeAnswer(
  change: Change,
  turn: Pick<TurnRow, "id" | "conversationId">,
  parentId: string,
): void {
  const { id, conversationId } = turn;
  insertEntry(change, { id, conversationId, parentId, role: "assistant", parts: [], outcome: null });
}

export function beginQueued(change: Change, turn: OpenTurn, headId: string): Lease {
  placeAnswer(change, turn, headId);
  moveHead(change, turn.conversationId, turn.id);
  updateTurn(change, turn.id, { status: "running", fence: 1 }, "take");
  return { ...turn, fence: 1 };
}

export function takeOver(change: Change, turn: OpenTurn): Lease {
  const raised = { fence: turn.fence + 1, takeovers: turn.takeovers + 1 };
  updateTurn(change, turn.id, raised, "take");
  return { ...turn, ...raised };
}

/** Puts a waiting turn up to be run again. An approval that is still unanswered lapses. */
export function wake(change: Change, turnId: string): void {
  withdrawApprovals(change, turnId);
  dismissApprovals(change, turnId);
  updateTurn(change, turnId, { status: "running", takeovers: 0 }, "release");
}

export function requestStop(change: Change, turn: OpenTurn, by: NonNullable<TurnRow["stopRequested"]>): void {
  updateTurn(change, turn.id, { stopRequested: by });
  if (turn.status === "waiting") wake(change, turn.id);
}
