import { listOpenTurns } from "@/db/stores/turns";
import { type ChatChunk, createChunkEncoder } from "@/engine/turn/chunk-encoder";
import type { ChunkShaper } from "@/engine/turn/shape-chunks";
import type { FollowEvent } from "@/engine/turn/turn-event";
import { eventStream } from "@/lib/http/event-stream";
import type { UserRuntime } from "@/lib/runtime/caller";
import { followTurn, type TurnRef } from "@/lib/turns/follow-turn";
import { requireConversation } from "./require-conversation";

/** A turn as the AI SDK's UI message stream. Closing it leaves the turn running. */
export function streamTurn(user: UserRuntime, turn: TurnRef, shapers: ChunkShaper[] = []): Response {
  const encoder = createChunkEncoder(turn.id);
  return eventStream(
    { headers: { "x-vercel-ai-ui-message-stream": "v1" }, log: user.runtime.log },
    async ({ send, cut, signal }) => {
      const sendChunk = (chunk: ChatChunk) => send(JSON.stringify(chunk));
      sendChunk(encoder.start());
      const hear = (event: FollowEvent) => {
        const chunks = encoder.encode(event);
        if (chunks) shapers.reduce((left, shape) => shape(left, event), chunks).forEach(sendChunk);
        else cut();
        if (event.type === "end") send("[DONE]");
      };
      await followTurn(user, turn, hear, signal);
    },
  );
}

export async function streamRunningTurn(user: UserRuntime, conversationId: string): Promise<Response> {
  const [, open] = await Promise.all([requireConversation(user, conversationId), listOpenTurns(user)]);
  const here = open.filter((each) => each.conversationId === conversationId);
  const turn = here.find(({ status }) => status !== "queued") ?? here[0];
  return turn && turn.status !== "waiting" ? streamTurn(user, turn) : new Response(null, { status: 204 });
}
