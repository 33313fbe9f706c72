import { hubEvent } from "@/engine/hub/views";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { streamHubRun } from "@/lib/hub/follow-hub-run";

export const GET = route(
  { summary: "Follow a hub run from where it stands", params: idParams, events: hubEvent },
  (caller, { params }) => streamHubRun(caller, params.id),
);
