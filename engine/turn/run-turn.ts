import { REPEATED_CALL } from "@/engine/policy/sentinels";
import { act, openCalls, settleCall } from "./act";
import type { TurnOutcome } from "./chat-message";
import { type AnswerPart, isRoundPart, isToolPart } from "./entry";
import { generate } from "./generate";
import { giveNotice, type Turn, type Writer } from "./turn";
import type { RunEnd } from "./turn-event";

/** How the answer ends, if its last round was its last word. */
function outcomeOf(parts: readonly AnswerPart[]): TurnOutcome | undefined {
  const at = parts.findLastIndex(isRoundPart);
  const round = parts[at];
  if (round?.type !== "round" || round.state === "interrupted") return undefined;
  if (round.state === "failed" || round.state === "stopped") return round.state;
  if (parts.slice(at).some(isToolPart)) return undefined;
  return round.state === "too-long" || round.wordsOnly ? "continue" : "done";
}

/** Why the next round must answer in words, if it must. */
function reasonForWords({ journal, settings }: Pick<Turn, "journal" | "settings">) {
  if (journal.parts.some((part) => isToolPart(part) && part.refusedBy && part.output === REPEATED_CALL)) {
    return { code: "loop", text: "The agent kept making the same call, so it was told to answer in words." };
  }
  const rounds = journal.parts.filter((part) => isRoundPart(part) && part.state !== "interrupted").length;
  if (rounds < settings.toolRounds) return undefined;
  return {
    code: "round_limit",
    text: `This turn reached its limit of ${settings.toolRounds} tool rounds. Continue to go on.`,
  };
}

/** Leaves no call without a result, however the turn ends. */
export function closeOpenCalls(turn: Writer): void {
  for (const placed of openCalls(turn)) {
    const { approval, state } = placed.call;
    const output =
      state === "started" ? "The turn ended while this was running." : "The turn ended before this was run.";
    const declined =
      state === "awaiting" && approval
        ? { state: "denied" as const, approval: { ...approval, approved: false } }
        : {};
    settleCall(turn, placed, "tool.cancelled", { output, ...declined });
  }
}

/**
 * Runs a turn until it ends or has to wait. Each step is chosen from the stored answer alone, so any
 * process can take the turn over from wherever another left it, after `recover`.
 */
export async function runTurn<Context>(turn: Turn<Context>): Promise<RunEnd> {
  for (;;) {
    const { parts } = turn.journal;
    const outcome = outcomeOf(parts) ?? (turn.signal.aborted ? "stopped" : undefined);
    if (outcome) {
      closeOpenCalls(turn);
      return outcome;
    }
    if (openCalls(turn).length > 0) {
      if ((await act(turn)) === "waiting") return "waiting";
    } else if (turn.isSteered()) return "steered";
    else {
      const limit = reasonForWords(turn);
      if (limit) giveNotice(turn, { level: "hmmm", ...limit });
      await generate(turn, limit !== undefined);
    }
  }
}
