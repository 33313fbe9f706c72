import { guidanceOf } from "@/engine/guidance/guidance";
import { type AnswerPart, allCallsOf } from "@/engine/turn/entry";
import { nameInCall } from "./name";
import { SKILL_TOOLS } from "./skill";

/** The names of the skills that an answer was given or read for itself, each once. */
export function skillsUsed(parts: readonly AnswerPart[]): string[] {
  const brought = guidanceOf(parts)?.skills?.brought.map(({ name }) => name) ?? [];
  const read = allCallsOf(parts)
    .filter(
      ({ name, state }) => state === "done" && (name === SKILL_TOOLS.use || name === SKILL_TOOLS.copyFiles),
    )
    .flatMap(({ input }) => nameInCall(input) || []);
  return [...new Set([...brought, ...read])];
}
