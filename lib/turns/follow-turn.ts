import { findEntry } from "@/db/stores/entries";
import { findTurn, readTurnEvents } from "@/db/stores/turns";
import { type AnswerPart, holdsAnswer, isRoundPart } from "@/engine/turn/entry";
import { applyEvent, type FollowEvent, isRewind, snapshotEvents } from "@/engine/turn/turn-event";
import type { UserRuntime } from "@/lib/runtime/caller";

const POLL_MS = 200;

export interface TurnRef {
  id: string;
  conversationId: string;
}

type Hear = (event: FollowEvent) => void;

/** True if the run came to its end here; false if this process lost the turn first. */
async function followHere(
  user: UserRuntime,
  turnId: string,
  hear: Hear,
  signal: AbortSignal,
): Promise<boolean> {
  const run = user.runtime.turns.running(turnId);
  if (!run) return false;
  let ended = false;
  const leave = run.listen((event) => {
    ended ||= event.type === "end";
    hear(event);
  });
  signal.addEventListener("abort", leave);
  await run.released;
  signal.removeEventListener("abort", leave);
  return ended;
}

function nextPoll(user: UserRuntime, turnId: string): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      unwatch();
      resolve();
    };
    const timer = setTimeout(wake, POLL_MS);
    const unwatch = user.runtime.turns.whenRunning(turnId, wake);
    if (user.runtime.turns.running(turnId)) wake();
  });
}

function withoutOpenRound(parts: AnswerPart[]): AnswerPart[] {
  const at = parts.findLastIndex((part) => isRoundPart(part) && part.state === "open");
  return (at < 0 ? parts : parts.slice(0, at + 1)).map((part) =>
    holdsAnswer(part) && !part.agent.outcome
      ? { ...part, agent: { parts: withoutOpenRound(part.agent.parts) } }
      : part,
  );
}

/**
 * Tells `hear` the turn from its start, then live, until it ends or waits. A turn that runs in this
 * process is heard directly; any other is read from its journal, by cursor.
 */
export async function followTurn(
  user: UserRuntime,
  ref: TurnRef,
  hear: Hear,
  signal: AbortSignal,
): Promise<void> {
  const parts: AnswerPart[] = [];
  let cursor = 0;
  const tell = (known: AnswerPart[]) => snapshotEvents(known).forEach(hear);

  while (!(await followHere(user, ref.id, hear, signal)) && !signal.aborted) {
    if (user.runtime.turns.isClosing()) return;
    const turn = await findTurn(user, ref.id);
    if (!turn) {
      const answer = await findEntry(user, ref.conversationId, ref.id);
      if (answer?.role === "assistant") tell(answer.parts);
      return hear({ type: "end", end: (answer?.role === "assistant" && answer.outcome) || "stopped" });
    }

    const read = await readTurnEvents(user, ref.id, cursor);
    for (const event of read.events) {
      applyEvent(parts, event);
      if (isRewind(event)) hear(event);
    }
    // What a dead holder wrote of a round will be replaced, so it is held back until the holder shows life.
    const alive = !turn.lapsed && cursor > 0 && read.events.length > 0;
    cursor = read.cursor;
    if (user.runtime.turns.running(ref.id)) continue;
    tell(alive ? parts : withoutOpenRound(parts));

    if (turn.status === "waiting") return hear({ type: "end", end: "waiting" });
    await nextPoll(user, ref.id);
  }
}
