"use server";

import { z } from "zod";
import { CONVERSATIONS_PER_PAGE, MESSAGES_PER_PAGE } from "@/components/chat/page-sizes";
import { decideApproval } from "@/lib/approvals/approvals";
import {
  deleteConversation,
  listConversations,
  readConversation,
  renameConversation,
} from "@/lib/chat/conversations";
import { conversationCursor, conversationId, conversationTitle, messageId } from "@/lib/chat/schemas";
import { stopTurn } from "@/lib/chat/stop-turn";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

const oneConversation = z.object({ id: conversationId });

export const listConversationsAction = action(
  { input: z.object({ before: conversationCursor.optional() }) },
  (caller, { before }) => listConversations(caller, { before, limit: CONVERSATIONS_PER_PAGE }),
);

export const readConversationAction = action(
  { input: oneConversation.extend({ before: messageId.optional() }) },
  (caller, { id, before }) => readConversation(caller, id, { before, limit: MESSAGES_PER_PAGE }),
);

export const renameConversationAction = action(
  { input: oneConversation.extend({ title: conversationTitle }) },
  (caller, { id, title }) => renameConversation(caller, id, title),
);

export const deleteConversationAction = action({ input: oneConversation }, (caller, { id }) =>
  deleteConversation(caller, id),
);

export const stopTurnAction = action({ input: oneConversation }, (caller, { id }) => stopTurn(caller, id));

export const decideApprovalAction = action(
  { input: idParams.extend({ approved: z.boolean(), always: z.boolean().optional() }) },
  (caller, { id, ...decision }) => decideApproval(caller, id, decision),
);
