"use server";

import { z } from "zod";
import { CONVERSATIONS_PER_PAGE, MESSAGES_PER_PAGE } from "@/components/chat/page-sizes";
import { decideApproval } from "@/lib/approvals/approvals";
import { rateAnswer, ratingInput } from "@/lib/bandit/rate-answer";
import {
  deleteConversation,
  listConversations,
  readConversation,
  readSummary,
  renameConversation,
} from "@/lib/chat/conversations";
import { addPin, removePin } from "@/lib/chat/pins";
import {
  conversationCursor,
  conversationId,
  conversationTitle,
  messageId,
  pinSource,
  projectId,
} from "@/lib/chat/schemas";
import { stopTurn } from "@/lib/chat/stop-turn";
import { switchBranch } from "@/lib/chat/switch-branch";
import { takeBackWaiting } from "@/lib/chat/take-back";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";

const oneConversation = z.object({ id: conversationId });

export const listConversationsAction = action(
  { input: z.object({ before: conversationCursor.optional(), projectId: projectId.optional() }) },
  (caller, page) => listConversations(caller, { ...page, limit: CONVERSATIONS_PER_PAGE }),
);

export const readConversationAction = action(
  { input: oneConversation.extend({ before: messageId.optional() }) },
  (caller, { id, before }) => readConversation(caller, id, { before, limit: MESSAGES_PER_PAGE }),
);

export const readSummaryAction = action({ input: oneConversation }, (caller, { id }) =>
  readSummary(caller, id),
);

export const renameConversationAction = action(
  { input: oneConversation.extend({ title: conversationTitle }) },
  (caller, { id, title }) => renameConversation(caller, id, title),
);

export const deleteConversationAction = action({ input: oneConversation }, (caller, { id }) =>
  deleteConversation(caller, id),
);

export const takeBackAction = action({ input: oneConversation }, (caller, { id }) =>
  takeBackWaiting(caller, id),
);

export const stopTurnAction = action({ input: oneConversation }, (caller, { id }) => stopTurn(caller, id));

export const switchBranchAction = action(
  { input: oneConversation.extend({ messageId }) },
  async (caller, input) => {
    await switchBranch(caller, input.id, input.messageId);
    return readConversation(caller, input.id, { limit: MESSAGES_PER_PAGE });
  },
);

export const rateAnswerAction = action(
  { input: ratingInput.extend({ id: conversationId }) },
  (caller, { id, ...input }) => rateAnswer(caller, id, input),
);

export const addPinAction = action(
  { input: oneConversation.extend({ source: pinSource }) },
  (caller, { id, source }) => addPin(caller, id, source),
);

export const removePinAction = action(
  { input: oneConversation.extend({ pinId: messageId }) },
  (caller, { id, pinId }) => removePin(caller, id, pinId),
);

export const decideApprovalAction = action(
  { input: idParams.extend({ approved: z.boolean(), always: z.boolean().optional() }) },
  (caller, { id, ...decision }) => decideApproval(caller, id, decision),
);
