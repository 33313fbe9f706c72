import { type Comparison, compareOperators, OPERATORS, type OperatorVector } from "./operators";
import type { Role } from "./reading";

export interface Speaker {
  actor: string;
  role: Role;
  vector: OperatorVector;
}

/** Two agents are compared with each other, and the user with both. Otherwise it is the user and who answers. */
export function compareSpeakers(
  speakers: readonly Speaker[],
): (Comparison & { between: [string, string] }) | null {
  const counted = speakers.filter(({ vector }) => OPERATORS.some((name) => vector[name] > 0));
  const people = counted.filter(({ role }) => role === "person");
  const agents = counted.filter(({ role }) => role === "agent");
  const [a, b] = agents.length > 1 ? agents : [people[0], agents[0] ?? people[1]];
  if (!a || !b) return null;
  const comparison = compareOperators(a.vector, b.vector, people[0]?.vector);
  return { ...comparison, between: [a.actor, b.actor] };
}
