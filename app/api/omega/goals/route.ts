import { route } from "@/lib/http/route";
import { listGoals, setGoal } from "@/lib/triad/goals";
import { goalReply, goalsReply, newGoal } from "@/lib/triad/schemas";

export const GET = route({ summary: "List your goals", reply: goalsReply }, (caller) => listGoals(caller));

export const POST = route(
  {
    summary: "Set a goal, which the agent keeps in mind in every conversation",
    body: newGoal,
    reply: goalReply,
  },
  (caller, { body }) => setGoal(caller, body),
);
