import { z } from "zod";
import { replaySchema } from "@/engine/replay/comparison";
import { route } from "@/lib/http/route";
import { listReplays, startReplay } from "@/lib/replay/replays";
import { replayRequest } from "@/lib/replay/schemas";
import { answerParams } from "@/lib/why/schemas";

export const GET = route(
  {
    summary: "List an answer's replays, newest first",
    params: answerParams,
    reply: z.object({ replays: z.array(replaySchema) }),
  },
  async (caller, { params }) => ({ replays: await listReplays(caller, params) }),
);

export const POST = route(
  {
    summary: "Run an answer again on another slot or with other settings",
    description:
      "The model is called and paid for. Tools are answered from the record, and nothing else changes. " +
      "The reply comes at once: read `/api/replays/{id}` until its status is no longer `running`.",
    params: answerParams,
    body: replayRequest,
    example: { slot: "b", settings: { edcmDirectives: false } },
    reply: replaySchema,
  },
  (caller, { params, body }) => startReplay(caller, params, body),
);
