import { hubRunSchema } from "@/engine/hub/views";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { deleteHubRun, readHubRun } from "@/lib/hub/runs";

export const GET = route(
  { summary: "Read a hub run, with its results so far", params: idParams, reply: hubRunSchema },
  (caller, { params }) => readHubRun(caller, params.id),
);

export const DELETE = route(
  { summary: "Stop and delete a hub run", params: idParams, reply: done },
  (caller, { params }) => deleteHubRun(caller, params.id),
);
