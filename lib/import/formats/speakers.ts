import type { SourceNode } from "@/engine/import/build-tree";

type Side = "user" | "assistant" | "hidden";

const LABELS: Record<Side, string[]> = {
  user: ["user", "human", "me", "you", "prompt", "q", "question"],
  assistant: "assistant ai bot model agent gpt chatgpt claude gemini grok a0p a answer response".split(" "),
  hidden: ["system", "developer", "tool", "toolresult", "tool_result", "function", "observation"],
};
const SIDES = new Map(
  Object.entries(LABELS).flatMap(([side, labels]) => labels.map((label) => [label, side as Side])),
);

/** Undefined for a name. */
export const sideOf = (label: string) => SIDES.get(label.trim().toLowerCase());

export type SpokenNode = SourceNode & { speaker?: string };

/**
 * Gives a side to those who are only named. Beside an assistant they are users. Otherwise the first to speak is the user,
 * unless the file names one, and the others answer.
 */
export function withSides(nodes: readonly SpokenNode[]): readonly SourceNode[] {
  const first = nodes.find(({ speaker, speech }) => speaker && speech)?.speaker;
  if (!first) return nodes;
  const given = new Set(nodes.map(({ speaker, speech }) => (speaker ? undefined : speech?.role)));
  const isUser = (speaker: string) => given.has("assistant") || (!given.has("user") && speaker === first);
  return nodes.map(({ speaker, ...node }) =>
    speaker && node.speech
      ? { ...node, speech: { name: speaker, ...node.speech, role: isUser(speaker) ? "user" : "assistant" } }
      : node,
  );
}
