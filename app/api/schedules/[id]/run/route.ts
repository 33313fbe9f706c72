import { z } from "zod";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { runNow } from "@/lib/schedules/fire";

export const POST = route(
  {
    summary: "Run a schedule now",
    params: idParams,
    reply: z.object({
      runId: z.string().nullable().describe("Null for a plain reminder, which is done at once"),
    }),
  },
  (caller, { params }) => runNow(caller, params.id),
);
