import { type AnswerPart, withAgentParts } from "./entry";

/** Outside content reached this answer or one of its sub-agents: through a tool, or from memory. */
export const readOutside = (parts: readonly AnswerPart[]) =>
  withAgentParts(parts).some((part) => (part.type === "tool" || part.type === "guidance") && part.untrusted);
