import { readTraits, removeTrait, updateTrait } from "@/db/stores/traits";
import { type Forgetter, isGone } from "@/lib/memory/forgetter";

/** A trait that was never approved goes with its evidence. One that was is the user's, and loses only that. */
export const forgetTraits: Forgetter = async (change, gone) => {
  for (const { id, conversationId, answerId, evidence, approvedAt } of await readTraits(change)) {
    if (!isGone(gone, conversationId, [answerId, evidence?.messageId])) continue;
    if (approvedAt) updateTrait(change, id, { conversationId: null, answerId: null, evidence: null });
    else removeTrait(change, id);
  }
};
