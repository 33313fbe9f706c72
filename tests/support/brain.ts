import { agentViews } from "@/components/chat/messages/agent-views";
import { TASKS } from "@/engine/brain/tasks";

/** A script for each stage, by the name of its task. `otherwise` is for a plain turn. */
export const byStage = (scripts) => (request) => {
  const task = Object.keys(scripts).find((name) => TASKS[name] && request.said.includes(TASKS[name]));
  const script = scripts[task ?? "otherwise"] ?? "Unscripted.";
  return typeof script === "function" ? script(request) : script;
};

/** Each stage of an answer as a client puts it together. */
export function stagesOf(message) {
  const agents = agentViews(message);
  return message.parts
    .filter(({ type }) => type === "data-stage")
    .map(({ id, data }) => {
      const { figures, steps } = agents.get(id);
      const text = steps.map(({ step }) => (step.type === "text" ? step.text : "")).join("");
      return { ...data, outcome: figures.outcome, text };
    });
}

export const verdictIn = (message) => message.parts.find(({ type }) => type === "data-verdict")?.data;
