import { z } from "zod";
import { conversationParams, projectId } from "@/lib/chat/schemas";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { moveConversation } from "@/lib/projects/projects";

export const PUT = route(
  {
    summary: "Move a conversation into a project or, with null, out of it",
    params: conversationParams,
    body: z.object({ projectId: projectId.nullable() }),
    reply: done,
  },
  (caller, { params, body }) => moveConversation(caller, params.id, body.projectId),
);
