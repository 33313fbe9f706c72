import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { route } from "@/lib/http/route";
import { newSchedule, scheduleReply } from "@/lib/schedules/schemas";
import { listSchedules } from "@/lib/schedules/views";
import { createWithAddress } from "@/lib/schedules/webhooks";

export const GET = route(
  {
    summary: "List your schedules, reminders, watches and webhooks",
    reply: z.object({ timezone: z.string(), schedules: z.array(scheduleReply) }),
  },
  listSchedules,
);

export const POST = route(
  {
    summary: "Add a schedule",
    body: newSchedule,
    example: { name: "Stand up", trigger: { kind: "cron", cron: "0 8 * * 1-5" }, action: { kind: "notify" } },
    reply: scheduleReply.extend({
      address: z.string().optional().describe("Of a webhook. It is shown only now"),
    }),
  },
  (caller, { body, request }) =>
    createWithAddress(caller, body, publicOrigin(caller.runtime.config.env, request.headers)),
);
