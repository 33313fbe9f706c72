import { guidanceOf } from "@/engine/guidance/guidance";
import type { ToolPart, UserEntry } from "@/engine/turn/entry";
import type { Journal, Turn } from "@/engine/turn/turn";

/** The journal of the sub-agent whose call is at `at`: a window onto its parent's. */
export function agentJournal(parent: Journal, at: number): Journal {
  return {
    get parts() {
      return (parent.parts[at] as ToolPart).agent?.parts ?? [];
    },
    emit: (event) => parent.emit({ type: "within", at, event }),
    record: (record) => parent.record(record),
    commit: () => parent.commit(),
  };
}

const ROLE =
  "[a0p: you are a sub-agent. Another agent wrote the task above, and will read only your last message, so put " +
  "all that it needs there. You cannot ask it questions.]";

/** A sub-agent is its parent's turn with another answer and another question: budget, rules and Stop are shared. */
export function agentTurn<Context>(
  turn: Turn<Context>,
  { at, call: { callId } }: { at: number; call: ToolPart },
  task: string,
): Turn<Context> {
  const question: UserEntry = {
    id: callId,
    role: "user",
    parts: [
      { type: "text", text: task },
      { type: "text", text: ROLE },
    ],
  };
  return {
    ...turn,
    cause: "agent",
    // The bandit chooses once for a whole turn.
    askedSlot: guidanceOf(turn.journal.parts)?.choices?.model?.name ?? turn.askedSlot,
    parent: { turn, callId },
    history: [question],
    summarised: { latest: undefined },
    hasEarlier: false,
    journal: agentJournal(turn.journal, at),
  };
}

export function rootOf<Context>(turn: Turn<Context>): Turn<Context> {
  return turn.parent ? rootOf(turn.parent.turn) : turn;
}

/** 0 for the agent that the user talks to. */
export function depthOf<Context>(turn: Turn<Context>): number {
  return turn.parent ? depthOf(turn.parent.turn) + 1 : 0;
}
