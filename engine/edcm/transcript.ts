import { givenConstraints, standingConstraints, together } from "./constraints/standing-rules";
import { type Said, withRules } from "./dialogue";
import { Reading, type Role } from "./reading";

export interface SpokenTurn {
  /** `user`, `assistant` or any name. */
  actor: string;
  text: string;
}

/** Earlier turns than these are not read, which bounds the work for any transcript. */
const MOST_TURNS = 2000;

const USER = /^(?:user|human)$/i;
const AGENT = /^(?:assistant|agent|ai|bot|chatbot|model|a0p|chatgpt|claude|gemini|grok)$/i;
const SYSTEM = /^(?:system|developer)$/i;
const TOOL = /^(?:tool|function)$/i;

/** Its role is in its name, and need not be guessed. */
export const namesRole = (actor: string) => [USER, AGENT, SYSTEM, TOOL].some((names) => names.test(actor));

/** `system` is the bot where there is no other, and otherwise gives instructions. Beside `user` alone, any name is a bot. */
function rolesOf(turns: readonly SpokenTurn[]): (actor: string) => Role | "instructions" | "tool" {
  const hasUser = turns.some(({ actor }) => USER.test(actor));
  const hasAgent = turns.some(({ actor }) => AGENT.test(actor));
  return (actor) => {
    if (TOOL.test(actor)) return "tool";
    if (SYSTEM.test(actor)) return hasAgent ? "instructions" : "agent";
    return AGENT.test(actor) || (hasUser && !hasAgent && !USER.test(actor)) ? "agent" : "person";
  };
}

/** The turns that are measured, each with its number in the transcript and the constraints that hold after it. */
export function readTranscript(turns: readonly SpokenTurn[], constraints: readonly string[]): Said[] {
  const roleOf = rolesOf(turns);
  const from = Math.max(0, turns.length - MOST_TURNS);
  const instructions = turns
    .filter(({ actor }) => roleOf(actor) === "instructions")
    .slice(-20)
    .map(({ text }) => text);
  const spoken = turns.slice(from).flatMap(({ actor, text }, at) => {
    const role = roleOf(actor);
    return role === "person" || role === "agent"
      ? { turn: from + at, actor, reading: new Reading(text, role) }
      : [];
  });
  return withRules(
    spoken,
    together([...instructions.map(standingConstraints), ...constraints.map(givenConstraints)]),
  );
}
