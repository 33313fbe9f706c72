import { z } from "zod";
import { conversationParams } from "@/lib/chat/schemas";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { setPrivacy } from "@/lib/memory/private";

export const PUT = route(
  {
    summary: "Make a conversation private, which forgets what was remembered of it, or end that",
    params: conversationParams,
    body: z.object({ private: z.boolean() }),
    reply: done,
  },
  (caller, { params, body }) => setPrivacy(caller, params.id, body.private),
);
