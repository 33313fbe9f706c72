import { z } from "zod";
import { messageReply } from "@/lib/chat/replies";
import { conversationParams } from "@/lib/chat/schemas";
import { takeBackWaiting } from "@/lib/chat/take-back";
import { route } from "@/lib/http/route";

export const DELETE = route(
  {
    summary: "Take back the messages that wait behind a turn",
    params: conversationParams,
    reply: z.object({ messages: z.array(messageReply) }),
  },
  (caller, { params }) => takeBackWaiting(caller, params.id),
);
