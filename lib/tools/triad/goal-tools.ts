import { z } from "zod";
import { GOAL_LIMITS, goalLine } from "@/engine/omega/goals";
import { consentToGoal } from "@/engine/policy/consent";
import { completeGoal, listGoals, setGoal } from "@/lib/triad/goals";
import { newGoal } from "@/lib/triad/schemas";
import { defineTool } from "../context";

export const setGoalTool = defineTool({
  name: "set_goal",
  description:
    "Add a lasting goal to the Omega goal stack, to be kept in mind in every conversation. Priority runs from " +
    `1 to 10 (highest). At most ${GOAL_LIMITS.open} goals, of ${GOAL_LIMITS.chars} characters each.`,
  input: newGoal,
  effect: "engine",
  isOn: ({ omega }) => omega,
  summarize: ({ description }) => `Set a goal: ${description}`,
  needsConsent: (_, situation) => consentToGoal(situation),
  async run(wanted, { user, conversationId }) {
    const goal = await setGoal(user, wanted, { by: "agent", conversationId });
    return { text: `The goal is open:\n${goalLine(goal)}` };
  },
});

export const completeGoalTool = defineTool({
  name: "complete_goal",
  description: "Mark one of the Omega goals as completed, by the id that list_goals gives.",
  input: z.object({ goalId: z.string().trim().max(128) }),
  effect: "engine",
  isOn: ({ omega }) => omega,
  summarize: ({ goalId }) => `Complete goal ${goalId}`,
  needsConsent: (_, situation) => consentToGoal(situation),
  async run({ goalId }, { user, conversationId }) {
    const goal = await completeGoal(user, goalId, { by: "agent", conversationId });
    return { text: `The goal is completed:\n${goalLine(goal)}` };
  },
});

export function describeStack({ open, completed }: Awaited<ReturnType<typeof listGoals>>): string {
  return [
    ...(open.length > 0 ? ["Open goals:", ...open.map(goalLine)] : ["No goal is open."]),
    ...(completed.length > 0 ? ["Completed lately:", ...completed.map(goalLine)] : []),
  ].join("\n");
}

export const listGoalsTool = defineTool({
  name: "list_goals",
  description: "List the user's Omega goals, open and lately completed, with their priorities and ids.",
  input: z.object({}),
  effect: "read",
  isOn: ({ omega }) => omega,
  summarize: () => "List the goals",
  run: async (_, { user }) => ({ text: describeStack(await listGoals(user)) }),
});
