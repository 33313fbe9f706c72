import { replaySchema } from "@/engine/replay/comparison";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { readReplay } from "@/lib/replay/replays";

export const GET = route(
  { summary: "Read a replay beside the answer that it repeats", params: idParams, reply: replaySchema },
  (caller, { params }) => readReplay(caller, params.id),
);
