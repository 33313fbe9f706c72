import { conversationParams, messageId } from "@/lib/chat/schemas";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { answerMemoryReply, readAnswerMemory } from "@/lib/memory/answer-memory";
import { forgetMessages } from "@/lib/memory/forget-message";

const params = conversationParams.extend({ messageId });

export const GET = route(
  { summary: "Read what an answer recalled and saved", params, reply: answerMemoryReply },
  (caller, { params }) => readAnswerMemory(caller, params.id, params.messageId),
);

export const DELETE = route(
  { summary: "Take a message out of memory. It stays in its conversation", params, reply: done },
  (caller, { params }) => forgetMessages(caller, params.id, [params.messageId]),
);
