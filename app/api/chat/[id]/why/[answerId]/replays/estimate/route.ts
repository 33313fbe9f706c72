import { replayEstimate } from "@/engine/replay/estimate";
import { route } from "@/lib/http/route";
import { quoteReplay } from "@/lib/replay/replays";
import { replayChoices } from "@/lib/replay/schemas";
import { answerParams } from "@/lib/why/schemas";

export const POST = route(
  {
    summary: "Estimate what a replay would cost, without calling a model",
    params: answerParams,
    body: replayChoices,
    example: { slot: "b" },
    reply: replayEstimate,
  },
  (caller, { params, body }) => quoteReplay(caller, params, body),
);
