import { z } from "zod";
import { chatRequest } from "@/lib/chat/chat-request";
import { listConversations } from "@/lib/chat/conversations";
import { chatChunk, conversationList } from "@/lib/chat/replies";
import { conversationCursor } from "@/lib/chat/schemas";
import { sendMessage } from "@/lib/chat/send-message";
import { streamTurn } from "@/lib/chat/stream-turn";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List conversations, newest first",
    query: z.object({ before: conversationCursor.optional(), limit: pageLimit }),
    reply: conversationList,
  },
  async (caller, { query }) => ({ conversations: await listConversations(caller, query) }),
);

export const POST = route(
  {
    summary: "Send a message and stream its answer",
    body: chatRequest,
    events: chatChunk,
    example: { id: "my-conversation", message: { parts: [{ type: "text", text: "Hello" }] } },
  },
  async (caller, { body }) => streamTurn(caller, await sendMessage(caller, body)),
);
