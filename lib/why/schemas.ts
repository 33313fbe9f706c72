import { z } from "zod";
import { conversationId, messageId } from "@/lib/chat/schemas";

export const answerParams = z.object({ id: conversationId, answerId: messageId });

/** An answer, and the conversation that holds it. */
export type AnswerRef = z.infer<typeof answerParams>;
