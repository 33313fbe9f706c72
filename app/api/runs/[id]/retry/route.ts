import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { retryRun } from "@/lib/jobs/runs";

export const POST = route(
  {
    summary: "Take a run up again where it failed, or let one go on that is held",
    description: "Steps that went well are not run, or paid for, again.",
    params: idParams,
    reply: done,
  },
  (caller, { params }) => retryRun(caller, params.id),
);
