import { runAutomation } from "@/lib/automation/automations";
import { goAhead } from "@/lib/automation/schemas";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Confirm an automation's steps, or resume it at the step where it ended",
    description: "`POST /api/runs/{id}/cancel` stops it.",
    params: idParams,
    body: goAhead,
    example: {},
    reply: done,
  },
  (caller, { params, body }) => runAutomation(caller, params.id, body),
);
