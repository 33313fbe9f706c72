import { z } from "zod";
import { readSummary } from "@/lib/chat/conversations";
import { conversationParams } from "@/lib/chat/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Read the summary that stands for the earlier part of the active branch",
    params: conversationParams,
    reply: z.object({
      summary: z
        .object({ text: z.string(), throughId: z.string().describe("The last message that it covers") })
        .nullable(),
    }),
  },
  async (caller, { params }) => ({ summary: await readSummary(caller, params.id) }),
);
