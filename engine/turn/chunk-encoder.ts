import { createAgentEncoder } from "./agent-encoder";
import { answerMetadata } from "./answer-metadata";
import type { AnswerPart, ProsePart } from "./entry";
import type { ChatChunk } from "./part-chunks";
import { continues, isProse, toolChunks } from "./part-chunks";
import { stageData, verdictData } from "./to-chat-message";
import { applyEvent, type FollowEvent, type RunEnd } from "./turn-event";

export type { ChatChunk };

const FINISH_REASON = {
  done: "stop",
  continue: "length",
  steered: "other",
  stopped: "other",
  failed: "error",
  waiting: "tool-calls",
} as const;

/**
 * Turns a turn's events into the AI SDK's UI message stream. It remembers what it has sent, so it can
 * be given a snapshot again and sends only what is new.
 */
export function createChunkEncoder(messageId: string) {
  const parts: AnswerPart[] = [];
  const open = new Map<number, { type: ProsePart["type"]; id: string }>();
  const agentChunks = createAgentEncoder();
  let blocks = 0;
  let inStep = false;

  function closeProse(): ChatChunk[] {
    const ends = [...open.values()].map(({ type, id }): ChatChunk => ({ type: `${type}-end`, id }));
    open.clear();
    return ends;
  }

  function closeStep(): ChatChunk[] {
    const chunks = closeProse();
    if (inStep) chunks.push({ type: "finish-step" });
    inStep = false;
    return chunks;
  }

  function prose(at: number, type: ProsePart["type"], delta: string): ChatChunk[] {
    if (!delta) return [];
    const block = open.get(at);
    if (block?.type === type) return [{ type: `${type}-delta`, id: block.id, delta }];
    const id = String(blocks++);
    const ends = closeProse();
    open.set(at, { type, id });
    return [...ends, { type: `${type}-start`, id }, { type: `${type}-delta`, id, delta }];
  }

  function put(at: number, part: AnswerPart, before: AnswerPart | undefined): ChatChunk[] {
    switch (part.type) {
      case "text":
      case "reasoning": {
        if (part.withheld) return [];
        return prose(at, part.type, part.text.slice(isProse(before) ? before.text.length : 0));
      }
      case "tool": {
        const sent = before?.type === "tool" ? before : undefined;
        return [...(sent ? [] : closeProse()), ...toolChunks(part, sent)];
      }
      case "round": {
        if (before) return [];
        const chunks = closeStep();
        inStep = true;
        return [...chunks, { type: "start-step" }];
      }
      case "stage": {
        const chunk = stageData(part);
        const sent = before?.type === "stage" && stageData(before);
        return JSON.stringify(sent) === JSON.stringify(chunk) ? [] : [chunk];
      }
      case "verdict":
        return before ? [] : [verdictData(part)];
      case "charge":
        return [];
      case "source":
        return before ? [] : [{ type: "source-url", sourceId: String(at), url: part.url, title: part.title }];
      case "notice": {
        const { level, code, text } = part;
        return before ? [] : [{ type: "data-notice", data: { level, code, text } }];
      }
      default:
        return [];
    }
  }

  function finish(end: RunEnd): ChatChunk[] {
    const chunks = closeStep();
    const messageMetadata = answerMetadata(parts, end === "waiting" ? null : end);
    const error = parts.findLast((part) => part.type === "notice" && part.level === "error");
    if (end === "failed" && error?.type === "notice") {
      // A client stops reading at an error, so the metadata goes ahead of it.
      chunks.push({ type: "message-metadata", messageMetadata }, { type: "error", errorText: error.text });
    }
    return [...chunks, { type: "finish", finishReason: FINISH_REASON[end], messageMetadata }];
  }

  return {
    start: (): ChatChunk => ({ type: "start", messageId }),

    /** Undefined if the event takes back something that was sent, which the protocol cannot say. */
    encode(event: FollowEvent): ChatChunk[] | undefined {
      if (event.type === "end") return finish(event.end);
      if (event.type === "rewind") return event.length < parts.length ? undefined : [];
      const before = parts[event.at];
      if (event.type === "put" && before && !continues(before, event.part)) return undefined;
      applyEvent(parts, event);
      if (event.type === "append") return isProse(before) ? prose(event.at, before.type, event.text) : [];
      const nested = agentChunks(parts[event.at], event);
      return nested && [...(event.type === "put" ? put(event.at, event.part, before) : []), ...nested];
    },
  };
}
