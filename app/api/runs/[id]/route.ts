import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { readRun } from "@/lib/jobs/runs";
import { runView } from "@/lib/jobs/schemas";

export const GET = route(
  { summary: "Read a run with its steps, cost and errors", params: idParams, reply: runView },
  (caller, { params }) => readRun(caller, params.id),
);
