import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { cancelRun } from "@/lib/jobs/runs";

export const POST = route(
  { summary: "Cancel a run. What its steps have done stays done", params: idParams, reply: done },
  (caller, { params }) => cancelRun(caller, params.id),
);
