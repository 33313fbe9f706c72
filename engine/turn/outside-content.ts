import { type AnswerPart, allCallsOf, type Entry, withAgentParts } from "./entry";

/** Outside content reached this answer or one of its sub-agents: through a tool, from memory, or before it was imported. */
export const readOutside = (parts: readonly AnswerPart[]) =>
  withAgentParts(parts).some((part) => "untrusted" in part && part.untrusted);

export const readConfidential = (parts: readonly AnswerPart[]) =>
  allCallsOf(parts).some(({ confidential }) => confidential);

export const holdsOutside = (entry: Entry) =>
  entry.role === "assistant"
    ? readOutside(entry.parts)
    : entry.parts.some((part) => part.type === "quote" || (part.type === "text" && part.untrusted));
