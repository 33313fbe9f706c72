import { giveNotice, hasNotice, type Turn } from "@/engine/turn/turn";

/** The first answer after a rhythm break tells of it, and no later one. */
export function tellOfBreak<Context>(turn: Turn<Context>): void {
  const notice = turn.engineState.untoldBreak;
  if (!notice || turn.parent || !turn.settings.subcore || hasNotice(turn, notice.code)) return;
  giveNotice(turn, notice);
  turn.journal.record({ kind: "told" });
}
