import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { stopHubRun } from "@/lib/hub/runs";

export const POST = route(
  { summary: "Stop a hub run, and keep what it has written", params: idParams, reply: done },
  (caller, { params }) => stopHubRun(caller, params.id),
);
