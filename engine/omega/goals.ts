import { estimateTokens } from "@/engine/context/estimate-tokens";
import type { TurnView } from "@/engine/turn/draft-round";
import { omegaModeOf } from "./omega";

export const GOAL_LIMITS = { open: 20, completed: 20, chars: 500, lowest: 1, highest: 10 } as const;

export interface Goal {
  id: string;
  /** One line. */
  description: string;
  priority: number;
  setBy: "user" | "agent";
  /** ISO instants. */
  createdAt: string;
  completedAt?: string;
}

/** Highest priority first, and the older of two alike. The stack is stored in this order. */
export const withGoal = (open: readonly Goal[], goal: Goal) =>
  [...open, goal].sort((a, b) => b.priority - a.priority);

/** A sub-agent has its one task, and is told of no goals. */
export function goalsInPrompt({
  cause,
  settings,
  engineState,
}: Pick<TurnView<unknown>, "cause" | "settings" | "engineState">): readonly Goal[] {
  const told = cause !== "agent" && settings.omega && omegaModeOf(settings) !== "passive";
  return (told && engineState.goals) || [];
}

export const goalLine = ({ id, priority, description }: Goal) =>
  `- ${description} (priority ${priority}, id ${id})`;

const HEADING =
  "[a0p: the user's open goals, most important first. Bear them in mind where they touch the request, and do " +
  "not start on one unasked. complete_goal closes one that has been reached.]";

/** As many goals as fit `room`. It holds no time and no energy, so it stays cached until the stack changes. */
export function describeGoals(goals: readonly Goal[], room: number): string | undefined {
  if (goals.length === 0) return undefined;
  let left = room - estimateTokens(HEADING);
  const lines = goals.map(goalLine).filter((line) => {
    left -= estimateTokens(line);
    return left >= 0;
  });
  const rest = goals.length - lines.length;
  return [HEADING, ...lines, ...(rest > 0 ? [`[${rest} more, which list_goals shows]`] : [])].join("\n");
}
