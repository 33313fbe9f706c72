import { eraseAuditContent } from "@/db/stores/audit";
import { findEntry, markForgotten } from "@/db/stores/entries";
import { deleteLogEntriesOf } from "@/db/stores/logs";
import { asksToForget } from "@/engine/memory/memorable";
import type { Digester } from "@/lib/digest/digester";
import type { Forgetter } from "./forgetter";

/** The logs quote a turn here and there, and the chain holds its words beside their digests. It verifies without them. */
export const forgetRecords: Forgetter = (change, gone) => {
  for (const { conversationId, messageIds } of gone) {
    deleteLogEntriesOf(change, conversationId, messageIds);
    if (!messageIds) continue;
    eraseAuditContent(change, conversationId, messageIds);
    markForgotten(change, conversationId, messageIds);
  }
};

export const digestForgetting: Digester = async ({ change, turns }) => {
  for (const { conversationId, id, parts } of turns) {
    if (!asksToForget(parts)) continue;
    eraseAuditContent(change, conversationId, [id]);
    const asked = (await findEntry(change, conversationId, id))?.parentId;
    if (asked) markForgotten(change, conversationId, [asked]);
  }
};
