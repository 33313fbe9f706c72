import type { AgentStep, AnswerMetadata, ChatMessage } from "@/engine/turn/chat-message";

export interface AgentView {
  figures: AnswerMetadata;
  steps: { at: number; step: AgentStep }[];
}

/** An answer's sub-agents by the id of the call that started each, with their texts joined up again. */
export function agentViews({ parts }: Pick<ChatMessage, "parts">): Map<string, AgentView> {
  const agents = new Map<string, AgentView>();
  for (const part of parts) {
    if (part.type === "data-agent" && part.id) agents.set(part.id, { figures: part.data, steps: [] });
    if (part.type !== "data-agent-step") continue;
    const { agent, at, step } = part.data;
    const steps = agents.get(agent)?.steps ?? [];
    const begun = steps.find((each) => each.at === at);
    if (!begun) steps.push({ at, step });
    else if ("text" in begun.step && "text" in step)
      begun.step = { ...step, text: begun.step.text + step.text };
  }
  for (const { steps } of agents.values()) steps.sort((a, b) => a.at - b.at);
  return agents;
}

/** A sub-agent's call that has asked for approval is a part of the answer too. Its line belongs under the sub-agent. */
export function isAgentsCall(agents: Map<string, AgentView>, toolCallId: string): boolean {
  return [...agents.values()].some(({ steps }) =>
    steps.some(({ step }) => step.type === "dynamic-tool" && step.toolCallId === toolCallId),
  );
}

/** Whether the sub-agent, or one of its own, has a notice to show. */
export function hasNotices(agents: Map<string, AgentView>, callId: string): boolean {
  return (agents.get(callId)?.steps ?? []).some(
    ({ step }) =>
      step.type === "data-notice" || (step.type === "dynamic-tool" && hasNotices(agents, step.toolCallId)),
  );
}
