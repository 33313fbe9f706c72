import { z } from "zod";
import { route } from "@/lib/http/route";
import { OPENAI_ERRORS } from "@/lib/openai-api/errors";
import { listOpenAiModels, modelReply } from "@/lib/openai-api/models";

export const GET = route(
  {
    summary: "List the agent and each ready slot as models",
    reply: z.object({ object: z.literal("list"), data: z.array(modelReply) }),
    errors: OPENAI_ERRORS,
  },
  listOpenAiModels,
);
