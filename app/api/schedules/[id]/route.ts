import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { changeSchedule, deleteSchedule } from "@/lib/schedules/schedules";
import { schedulePatch, scheduleReply } from "@/lib/schedules/schemas";
import { readSchedule } from "@/lib/schedules/views";

export const GET = route(
  { summary: "Read a schedule, with its next and last runs", params: idParams, reply: scheduleReply },
  (caller, { params }) => readSchedule(caller, params.id),
);

export const PATCH = route(
  {
    summary: "Change, pause or resume a schedule",
    params: idParams,
    body: schedulePatch,
    example: { paused: true },
    reply: scheduleReply,
  },
  (caller, { params, body }) => changeSchedule(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a schedule, and cancel its run", params: idParams, reply: done },
  (caller, { params }) => deleteSchedule(caller, params.id),
);
