import { z } from "zod";
import { runTaskNow } from "@/lib/heartbeat/heartbeat";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Run a task now, whether or not it is on",
    params: idParams,
    reply: z.object({ runId: z.string() }),
  },
  (caller, { params }) => runTaskNow(caller, params.id),
);
