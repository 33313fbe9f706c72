import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { stopReplay } from "@/lib/replay/replays";

export const POST = route(
  { summary: "Stop a replay, and keep what it has written", params: idParams, reply: done },
  (caller, { params }) => stopReplay(caller, params.id),
);
