import { z } from "zod";
import { deleteConversation, readConversation, renameConversation } from "@/lib/chat/conversations";
import { conversationReply } from "@/lib/chat/replies";
import { conversationParams, conversationTitle, messageId } from "@/lib/chat/schemas";
import { done, pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Read a conversation",
    params: conversationParams,
    query: z.object({ before: messageId.optional(), limit: pageLimit }),
    reply: conversationReply,
  },
  (caller, { params, query }) => readConversation(caller, params.id, query),
);

export const PATCH = route(
  {
    summary: "Rename a conversation",
    params: conversationParams,
    body: z.object({ title: conversationTitle }),
    reply: done,
  },
  (caller, { params, body }) => renameConversation(caller, params.id, body.title),
);

export const DELETE = route(
  { summary: "Delete a conversation", params: conversationParams, reply: done },
  (caller, { params }) => deleteConversation(caller, params.id),
);
