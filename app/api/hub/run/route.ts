import { hubEvent, hubRunSchema } from "@/engine/hub/views";
import { route } from "@/lib/http/route";
import { awaitHubRun, streamHubRun } from "@/lib/hub/follow-hub-run";
import { HUB_EXAMPLE, hubRequest } from "@/lib/hub/schemas";
import { startHubRun } from "@/lib/hub/start-hub-run";

export const POST = route(
  {
    summary: "Ask several models in one of the hub's patterns",
    description:
      "It replies once the run has ended, or streams it. A client that leaves does not stop the run.",
    body: hubRequest,
    example: HUB_EXAMPLE,
    reply: hubRunSchema,
    events: hubEvent,
    headers: { request: { Accept: "`text/event-stream` streams the answers as they are written" } },
  },
  async (caller, { body, request }) => {
    const id = await startHubRun(caller, body);
    const isLive = request.headers.get("accept")?.includes("text/event-stream");
    return isLive ? streamHubRun(caller, id) : awaitHubRun(caller, id, request.signal);
  },
);
