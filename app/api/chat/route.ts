import { z } from "zod";
import { answerRequest } from "@/lib/chat/answer-request";
import { chatRequest } from "@/lib/chat/chat-request";
import { listConversations } from "@/lib/chat/conversations";
import { chatChunk, conversationList } from "@/lib/chat/replies";
import { conversationCursor, conversationTitle, projectId } from "@/lib/chat/schemas";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List conversations, newest first",
    query: z.object({
      before: conversationCursor.optional(),
      projectId: projectId.optional(),
      title: conversationTitle.optional().describe("Words that must all be in the title"),
      limit: pageLimit,
    }),
    reply: conversationList,
  },
  async (caller, { query }) => ({ conversations: await listConversations(caller, query) }),
);

export const POST = route(
  {
    summary: "Send or edit a message, or regenerate, and stream the answer",
    body: chatRequest,
    events: chatChunk,
    example: { id: "my-conversation", message: { parts: [{ type: "text", text: "Hello" }] } },
  },
  (caller, { body }) => answerRequest(caller, body),
);
