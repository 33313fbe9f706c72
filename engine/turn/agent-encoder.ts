import { sliceWhole } from "@/engine/text/clip";
import { type AnswerPart, holdsAnswer, isToolPart } from "./entry";
import { type ChatChunk, continues, isProse, toolChunks } from "./part-chunks";
import { agentData, agentStepData, visibleStep } from "./to-chat-message";
import type { TurnEvent } from "./turn-event";

/** A data part can only be sent again whole, so a text goes in pieces and only the last one is repeated. */
const PIECE_CHARS = 200;

function stepChunks(agent: string, at: number, part: AnswerPart, sent: AnswerPart | undefined): ChatChunk[] {
  const step = visibleStep(part, at);
  if (!step) return [];
  if (isProse(part)) {
    const known = isProse(sent) ? sent.text.length : 0;
    if (known === part.text.length) return [];
    const first = Math.floor(known / PIECE_CHARS);
    return Array.from({ length: Math.ceil(part.text.length / PIECE_CHARS) - first }, (_, index) => {
      const piece = first + index;
      const text = sliceWhole(part.text, piece * PIECE_CHARS, (piece + 1) * PIECE_CHARS);
      return agentStepData(agent, at, { type: part.type, text }, piece);
    });
  }
  if (!isToolPart(part)) return sent ? [] : [agentStepData(agent, at, step)];
  const earlier = sent && isToolPart(sent) ? sent : undefined;
  if (toolChunks(part, earlier).length === 0) return [];
  const asked = part.approval ? toolChunks(part, earlier?.approval && earlier) : [];
  return [agentStepData(agent, at, step), ...asked];
}

/**
 * Encodes what is new inside a call's sub-agent, to any depth, or inside a stage, as data parts. The encoder's reply is
 * undefined if something that was sent has been taken back.
 */
export function createAgentEncoder() {
  const agents = new Map<string, { parts: AnswerPart[]; figures?: string }>();

  return function encode(call: AnswerPart | undefined, event?: TurnEvent): ChatChunk[] | undefined {
    if (!holdsAnswer(call)) return [];
    const { callId, agent } = call;
    const sent = agents.get(callId) ?? { parts: [] };
    agents.set(callId, sent);
    const inner = event?.type === "within" ? event.event : undefined;
    if (inner?.type === "rewind" && inner.length < sent.parts.length) return undefined;

    const head = agentData(callId, agent);
    const figures = JSON.stringify(head.data);
    const chunks: ChatChunk[] = figures === sent.figures ? [] : [head];
    sent.figures = figures;
    for (const [at, part] of agent.parts.entries()) {
      const before = sent.parts[at];
      const addressed = inner?.type === "within" && inner.at === at ? inner : undefined;
      if (before === part) continue;
      const nested = before && !continues(before, part) ? undefined : encode(part, addressed);
      if (!nested) return undefined;
      chunks.push(...stepChunks(callId, at, part, before), ...nested);
      sent.parts[at] = part;
    }
    return chunks;
  };
}
