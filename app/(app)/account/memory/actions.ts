"use server";

import { z } from "zod";
import { conversationId, messageId } from "@/lib/chat/schemas";
import { deleteFact } from "@/lib/facts/delete-fact";
import { editFact, saveFact } from "@/lib/facts/facts";
import { factId, newFact } from "@/lib/facts/schemas";
import { action } from "@/lib/http/action";
import { readAnswerMemory } from "@/lib/memory/answer-memory";
import { forgetMessages } from "@/lib/memory/forget-message";
import { setPrivacy } from "@/lib/memory/private";

const oneConversation = z.object({ id: conversationId });

export const saveFactAction = action({ input: newFact }, (caller, fact) => saveFact(caller, fact));

export const editFactAction = action({ input: newFact.extend({ id: factId }) }, (caller, { id, ...fact }) =>
  editFact(caller, id, fact),
);

export const deleteFactAction = action({ input: z.object({ id: factId }) }, (caller, { id }) =>
  deleteFact(caller, id),
);

export const forgetMessagesAction = action(
  { input: oneConversation.extend({ messageIds: z.array(messageId).min(1).max(2) }) },
  (caller, { id, messageIds }) => forgetMessages(caller, id, messageIds),
);

export const readAnswerMemoryAction = action(
  { input: oneConversation.extend({ messageId }) },
  (caller, input) => readAnswerMemory(caller, input.id, input.messageId),
);

export const setPrivacyAction = action(
  { input: oneConversation.extend({ private: z.boolean() }) },
  (caller, input) => setPrivacy(caller, input.id, input.private),
);
