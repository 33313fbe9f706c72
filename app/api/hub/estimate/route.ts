import { hubEstimate } from "@/engine/hub/views";
import { route } from "@/lib/http/route";
import { estimateHubRun } from "@/lib/hub/plan-run";
import { HUB_EXAMPLE, hubQuestion } from "@/lib/hub/schemas";

export const POST = route(
  {
    summary: "Estimate a hub run's cost, without calling a model",
    body: hubQuestion,
    example: HUB_EXAMPLE,
    reply: hubEstimate,
  },
  (caller, { body }) => estimateHubRun(caller, body),
);
