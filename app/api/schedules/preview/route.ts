import { z } from "zod";
import { instant } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { previewRequest } from "@/lib/schedules/schemas";
import { previewCron } from "@/lib/schedules/views";

export const POST = route(
  {
    summary: "Work out when a cron line would run",
    body: previewRequest,
    example: { cron: "0 8 * * 1-5", timezone: "Europe/Berlin", count: 5 },
    reply: z.object({ runs: z.array(instant), when: z.string().describe("The line in plain words") }),
  },
  (caller, { body }) => previewCron(caller, body),
);
