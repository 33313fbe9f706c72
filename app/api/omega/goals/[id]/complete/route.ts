import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { completeGoal } from "@/lib/triad/goals";
import { goalReply } from "@/lib/triad/schemas";

export const POST = route(
  { summary: "Complete a goal", params: idParams, reply: goalReply },
  (caller, { params }) => completeGoal(caller, params.id),
);
