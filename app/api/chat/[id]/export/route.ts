import { z } from "zod";
import { conversationParams } from "@/lib/chat/schemas";
import { exportConversation } from "@/lib/export/export-history";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Download a conversation with all its branches, as JSON or Markdown",
    params: conversationParams,
    query: z.object({ format: z.enum(["json", "markdown"]).default("json") }),
    download: "application/json",
  },
  (caller, { params, query }) => exportConversation(caller, params.id, query.format),
);
