import type { ChatChunk } from "./chunk-encoder";
import { isSettled } from "./entry";
import type { FollowEvent } from "./turn-event";

/** Given an event and the chunks that it became, says which chunks to send now. */
export type ChunkShaper = (chunks: ChatChunk[], event: FollowEvent) => ChatChunk[];

/** A part of a message, as its client holds it. */
interface HeldPart {
  type: string;
  toolCallId?: string;
  state?: string;
  approval?: { id: string };
}

const callOf = (chunk: ChatChunk) => ("toolCallId" in chunk ? chunk.toolCallId : undefined);

/**
 * Approvals are asked for one at a time, but `useChat` sends a response only once no other call of the step
 * is open. So a call is not shown while it queues behind another, nor while its sub-agent, which may ask, runs.
 */
export function oneCallAtATime(agentTool: string): ChunkShaper {
  const open = new Set<string>();
  const held = new Map<string, ChatChunk[]>();
  return (chunks, event) => {
    if (event.type !== "put" || event.part.type !== "tool") return chunks;
    const { callId, name, state } = event.part;
    const unstarted = state === "drafting" || state === "proposed";
    const hidden =
      name === agentTool ? unstarted || state === "started" : unstarted && open.size + held.size > 0;
    if (hidden && !open.has(callId)) {
      held.set(callId, [...(held.get(callId) ?? []), ...chunks.filter((chunk) => callOf(chunk) === callId)]);
      return chunks.filter((chunk) => callOf(chunk) !== callId);
    }
    if (isSettled(event.part)) open.delete(callId);
    else open.add(callId);
    const earlier = held.get(callId) ?? [];
    held.delete(callId);
    return [...earlier, ...chunks];
  };
}

/** Leaves out of a turn's replay what the client has: whole steps, up to a call that waited for approval. */
export function beyond(held: readonly HeldPart[]): ChunkShaper {
  const left = new Map<string, number>();
  for (const { type } of held) left.set(type, (left.get(type) ?? 0) + 1);
  const calls = new Map(held.map((part) => [part.toolCallId, part]));
  let inHeldStep = true;

  function takeHeld(type: string): boolean {
    const count = left.get(type) ?? 0;
    left.set(type, count - 1);
    return count > 0;
  }

  function isNew(chunk: ChatChunk): boolean {
    const callId = callOf(chunk);
    if (callId) {
      const call = calls.get(callId);
      if (!call) return true;
      if (chunk.type === "tool-approval-request")
        return chunk.approvalId !== call.approval?.id || call.state === "approval-requested";
      return chunk.type !== "tool-input-start" && !call.state?.startsWith("output-");
    }
    // A data part with an id replaces itself.
    if (chunk.type.startsWith("data-")) return "id" in chunk || !takeHeld(chunk.type);
    if (chunk.type === "start-step") inHeldStep = takeHeld("step-start");
    return !inHeldStep || !/^(?:text-|reasoning-|source-|start-step|finish-step)/.test(chunk.type);
  }

  return (chunks) => chunks.filter(isNew);
}
