import { z } from "zod";
import { conversationParams, messageId } from "@/lib/chat/schemas";
import { switchBranch } from "@/lib/chat/switch-branch";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Switch to the newest branch through a message",
    params: conversationParams,
    body: z.object({ messageId }),
    reply: done,
  },
  (caller, { params, body }) => switchBranch(caller, params.id, body.messageId),
);
