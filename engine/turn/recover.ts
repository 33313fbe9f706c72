import { agentJournal } from "@/engine/agents/agent-turn";
import { isRoundPart } from "./entry";
import { openCalls, openStages, settleCall } from "./open-calls";
import { giveNotice, type Turn } from "./turn";

const OUTCOME_UNKNOWN =
  "Outcome unknown: the server stopped while this was running, and it was not run again. " +
  "It may have done all, some or none of its work. Check before you repeat it.";

/** A model call cannot be picked up where it broke off, so what it wrote gives way to a new one. */
function abandonOpenRound<Context>(turn: Turn<Context>): void {
  const { journal } = turn;
  const at = journal.parts.findLastIndex(isRoundPart);
  const round = journal.parts[at];
  if (round?.type !== "round" || round.state !== "open") return;

  // Stop keeps what was written.
  const stopped = turn.signal.aborted;
  if (!stopped) journal.emit({ type: "rewind", length: at + 1 });
  journal.emit({ type: "put", at, part: { ...round, state: stopped ? "stopped" : "interrupted" } });
  if (!stopped) {
    giveNotice(turn, {
      level: "hmmm",
      code: "resumed",
      text: "The server stopped in mid-answer, so this step was made again.",
    });
  }
}

/** Puts right what an earlier holder of the turn left half done. A read that had started simply runs again. */
export function recover<Context>(turn: Turn<Context>): void {
  abandonOpenRound(turn);
  for (const at of openStages(turn)) abandonOpenRound({ ...turn, journal: agentJournal(turn.journal, at) });
  for (const placed of openCalls(turn)) {
    if (placed.call.agent) recover({ ...turn, journal: agentJournal(turn.journal, placed.at) });
    if (placed.call.state !== "started" || !placed.call.wrote) continue;
    settleCall(turn, placed, "tool.interrupted", { output: OUTCOME_UNKNOWN });
    const text = `The server stopped during "${placed.call.summary}". Its outcome is unknown, and it was not run again.`;
    giveNotice(turn, { level: "hmmm", code: "outcome_unknown", text });
  }
}
