import { z } from "zod";
import { route } from "@/lib/http/route";
import { OPENAI_ERRORS } from "@/lib/openai-api/errors";
import { modelReply, readOpenAiModel } from "@/lib/openai-api/models";

export const GET = route(
  {
    summary: "Read one model",
    params: z.object({ id: z.string().max(200) }),
    reply: modelReply,
    errors: OPENAI_ERRORS,
  },
  (caller, { params }) => readOpenAiModel(caller, params.id),
);
