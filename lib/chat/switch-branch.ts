import { readTree } from "@/db/stores/branches";
import { setBranch } from "@/db/stores/conversations";
import { listOpenTurns } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { pinsOnBranch } from "@/engine/pins/pins";
import { newestLeaf, pathTo } from "@/engine/turn/tree";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireConversation } from "./require-conversation";

/** Makes the newest branch through this message the active one. Looking around never stops a turn. */
export async function switchBranch(user: UserRuntime, id: string, messageId: string): Promise<void> {
  await user.change(async (change) => {
    const [conversation, tree, open] = await Promise.all([
      requireConversation(change, id),
      readTree(change, id),
      listOpenTurns(change),
    ]);
    if (!tree.some((node) => node.id === messageId)) throw notFound("message");
    const headId = newestLeaf(tree, messageId);
    if (headId === conversation.headId) return;
    if (open.some(({ conversationId }) => conversationId === id))
      throw new AppError("conflict", "The agent is still at work on this branch. Wait for it, or stop it.");
    setBranch(change, id, { headId, pins: pinsOnBranch(conversation.pins, pathTo(tree, headId)) });
    change.audit(decision("branch.switched", { conversationId: id, refs: [messageId] }));
  });
}
