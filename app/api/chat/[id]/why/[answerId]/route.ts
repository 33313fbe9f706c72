import { timelineSchema } from "@/engine/why/timeline";
import { route } from "@/lib/http/route";
import { readTimeline } from "@/lib/why/read-turn";
import { answerParams } from "@/lib/why/schemas";

export const GET = route(
  { summary: "Read how an answer came about, step by step", params: answerParams, reply: timelineSchema },
  (caller, { params }) => readTimeline(caller, params),
);
