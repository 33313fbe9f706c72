import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { removeGoal } from "@/lib/triad/goals";

export const DELETE = route(
  { summary: "Remove a goal", params: idParams, reply: done },
  (caller, { params }) => removeGoal(caller, params.id),
);
