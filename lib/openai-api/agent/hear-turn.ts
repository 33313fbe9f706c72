import { AppError } from "@/engine/errors";
import { createChunkEncoder } from "@/engine/turn/chunk-encoder";
import type { AnswerPart } from "@/engine/turn/entry";
import { applyEvent, type FollowEvent, type RunEnd } from "@/engine/turn/turn-event";
import type { Listener } from "@/lib/completions/completion";
import type { UserRuntime } from "@/lib/runtime/caller";
import { followTurn, type TurnRef } from "@/lib/turns/follow-turn";

/** Follows a turn until it ends or waits. The words of its rounds are told as paragraphs of one text. */
export async function hearTurn(
  user: UserRuntime,
  turn: TurnRef,
  { hear, signal }: Listener,
): Promise<{ parts: AnswerPart[]; end: RunEnd }> {
  const parts: AnswerPart[] = [];
  const encoder = createChunkEncoder(turn.id);
  const takenBack = new AbortController();
  let end: RunEnd | undefined;
  let gap = "";

  function tell(event: FollowEvent, to: NonNullable<typeof hear>) {
    const chunks = encoder.encode(event);
    if (!chunks) return takenBack.abort();
    for (const chunk of chunks) {
      if (chunk.type === "text-end") gap = "\n\n";
      if (chunk.type === "reasoning-delta") to({ type: "reasoning", text: chunk.delta });
      if (chunk.type === "text-delta") {
        to({ type: "text", text: gap + chunk.delta });
        gap = "";
      }
    }
  }

  await followTurn(
    user,
    turn,
    (event) => {
      if (takenBack.signal.aborted) return;
      if (event.type === "end") end = event.end;
      else applyEvent(parts, event);
      if (hear) tell(event, hear);
    },
    AbortSignal.any([signal, takenBack.signal]),
  );
  if (end) return { parts, end };
  throw new AppError(
    "unavailable",
    `This answer was interrupted on the server. It goes on in the conversation ${turn.conversationId}.`,
  );
}
