import type { InferUIMessageChunk } from "ai";
import type { ChatMessage } from "./chat-message";
import type { AnswerPart, ProsePart, ToolPart } from "./entry";
import { approvalData, toolMetadataOf } from "./to-chat-message";

export type ChatChunk = InferUIMessageChunk<ChatMessage>;

/** What brings a client from the call as it was `sent` to the call as it is. */
export function toolChunks(call: ToolPart, sent: ToolPart | undefined): ChatChunk[] {
  const { callId: toolCallId, name: toolName, summary: title, input, state, output = "" } = call;
  // A hook may amend the arguments of a call that has been sent.
  const amended = sent?.state === "proposed" && JSON.stringify(sent.input) !== JSON.stringify(input);
  if (sent?.state === state && !amended) return [];
  const head = { toolCallId, toolName, title, dynamic: true };
  if (state === "drafting") return [{ type: "tool-input-start", ...head }];

  const chunks: ChatChunk[] = [];
  if (!sent || sent.state === "drafting" || amended)
    chunks.push({ type: "tool-input-available", ...head, input });
  if (call.approval && !sent?.approval) {
    chunks.push(
      { type: "tool-approval-request", approvalId: call.approval.id, toolCallId },
      ...approvalData(call),
    );
  }
  // The protocol has no chunk for "approved", and a card must not stay open while its command runs.
  if (state === "started" && call.approval) chunks.push({ type: "tool-input-available", ...head, input });
  const result = { toolCallId, dynamic: true, ...toolMetadataOf(call) };
  if (state === "done") chunks.push({ type: "tool-output-available", ...result, output });
  if (state === "failed") chunks.push({ type: "tool-output-error", ...result, errorText: output });
  if (state === "denied") chunks.push({ type: "tool-output-denied", toolCallId });
  return chunks;
}

export function isProse(part: AnswerPart | undefined): part is ProsePart {
  return part?.type === "text" || part?.type === "reasoning";
}

/** False if `part` takes back something that a client has been sent. */
export function continues(sent: AnswerPart, part: AnswerPart): boolean {
  if (isProse(sent)) return isProse(part) && part.type === sent.type && part.text.startsWith(sent.text);
  if (sent.type === "tool") return part.type === "tool" && part.callId === sent.callId;
  return part.type === sent.type;
}
