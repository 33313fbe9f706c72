import type { DynamicToolUIPart } from "ai";
import { type StagePart, stageView, type VerdictPart, verdictView } from "@/engine/brain/parts";
import { isEditorPart } from "@/engine/code/editor";
import { answerMetadata } from "./answer-metadata";
import type { AgentStep, ChatMessage } from "./chat-message";
import {
  type AgentAnswer,
  type AnswerPart,
  type Entry,
  isToolPart,
  type ToolPart,
  type UserPart,
} from "./entry";

type ChatPart = ChatMessage["parts"][number];

export const attachmentUrl = (id: string) => `/api/attachments/${id}`;

export function approvalData({ approval, callId }: ToolPart) {
  if (!approval) return [];
  const { id, reason, targets } = approval;
  return [{ type: "data-approval" as const, id, data: { id, reason, targets, toolCallId: callId } }];
}

/** What a client is told of a call beside its result. */
export function toolMetadataOf({ savedTokens, skipped, stopped, connect }: ToolPart) {
  if (connect) return { toolMetadata: { connect } };
  if (skipped) return { toolMetadata: { skipped } };
  if (stopped) return { toolMetadata: { stopped } };
  return savedTokens ? { toolMetadata: { savedTokens } } : {};
}

function toolPart(call: ToolPart): DynamicToolUIPart {
  const { name, callId, summary, input, output = "" } = call;
  const base = { type: "dynamic-tool" as const, toolName: name, toolCallId: callId, title: summary, input };
  const id = call.approval?.id ?? callId;
  const approval = call.approval && { id, approved: true as const };
  switch (call.state) {
    case "drafting":
      return { ...base, state: "input-streaming" };
    case "proposed":
    case "started":
      return { ...base, state: "input-available" };
    case "awaiting":
      return { ...base, state: "approval-requested", approval: { id } };
    case "done":
      return { ...base, state: "output-available", output, approval, ...toolMetadataOf(call) };
    case "failed":
      return { ...base, state: "output-error", errorText: output, approval, ...toolMetadataOf(call) };
    case "denied":
      return { ...base, state: "output-denied", approval: { id, approved: false } };
  }
}

/** Undefined for a part that no client is shown. */
export function visibleStep(part: AnswerPart, at: number): AgentStep | undefined {
  switch (part.type) {
    case "text":
    case "reasoning":
      return part.text && !part.withheld ? { type: part.type, text: part.text } : undefined;
    case "tool":
      return toolPart(part);
    case "source":
      return { type: "source-url", sourceId: String(at), url: part.url, title: part.title };
    case "notice":
      return { type: "data-notice", data: { level: part.level, code: part.code, text: part.text } };
    default:
      return undefined;
  }
}

export function agentData(callId: string, { parts, outcome }: AgentAnswer) {
  return { type: "data-agent" as const, id: callId, data: answerMetadata(parts, outcome ?? null) };
}

export function agentStepData(agent: string, at: number, step: AgentStep, piece = 0) {
  return { type: "data-agent-step" as const, id: `${agent}:${at}:${piece}`, data: { agent, at, step } };
}

export const stageData = (stage: StagePart) => ({
  type: "data-stage" as const,
  id: stage.callId,
  data: stageView(stage),
});

export const verdictData = (part: VerdictPart) => ({
  type: "data-verdict" as const,
  id: "verdict",
  data: verdictView(part),
});

/** A call that has asked is also a part of the answer itself, so that every client can show the request. */
function agentParts({ callId, agent }: ToolPart | StagePart): ChatPart[] {
  if (!agent) return [];
  const steps = agent.parts.flatMap((part, at) => {
    const step = visibleStep(part, at);
    if (!step) return [];
    const asked = isToolPart(part) && part.approval ? [step, ...approvalData(part)] : [];
    return [agentStepData(callId, at, step), ...asked, ...(isToolPart(part) ? agentParts(part) : [])];
  });
  return [agentData(callId, agent), ...steps];
}

function chatParts(part: UserPart | AnswerPart, at: number): ChatPart[] {
  switch (part.type) {
    case "file":
      return [
        {
          type: "file",
          url: attachmentUrl(part.attachmentId),
          filename: part.filename,
          mediaType: part.mediaType,
        },
      ];
    case "quote":
      return [{ type: "data-quote", data: { text: part.text } }];
    case "editor":
      return [];
    case "round":
      return [{ type: "step-start" }];
    case "tool":
      return [toolPart(part), ...approvalData(part), ...agentParts(part)];
    case "stage":
      return [stageData(part), ...agentParts(part)];
    case "verdict":
      return [verdictData(part)];
    default: {
      const step = visibleStep(part, at);
      return step ? [step] : [];
    }
  }
}

function aboutCode(parts: UserPart[]): Pick<NonNullable<ChatMessage["metadata"]>, "selection"> | undefined {
  const { path, selection } = parts.find(isEditorPart)?.activeFile ?? {};
  return path && selection
    ? { selection: { path, fromLine: selection.fromLine, toLine: selection.toLine } }
    : undefined;
}

/** An entry as a client sees it. Providers' signatures stay on the server. */
export function toChatMessage(entry: Entry): ChatMessage {
  const message = { id: entry.id, role: entry.role, parts: entry.parts.flatMap(chatParts) };
  const named = entry.name ? { name: entry.name } : undefined;
  if (entry.role === "user") {
    const about = aboutCode(entry.parts);
    const report = entry.parts.some((part) => part.type === "text" && part.printed)
      ? { report: true }
      : undefined;
    return named || about || report ? { ...message, metadata: { ...named, ...about, ...report } } : message;
  }
  return { ...message, metadata: { ...answerMetadata(entry.parts, entry.outcome), ...named } };
}
