import { listForgotten, readBranch } from "@/db/stores/entries";
import { insertTrait, readTraits } from "@/db/stores/traits";
import { AppError } from "@/engine/errors";
import { findEvidence } from "@/engine/traits/evidence";
import { TRAIT_LIMITS, type TraitStatus } from "@/engine/traits/trait";
import { type Proposer, requireRemembered } from "@/lib/memory/proposer";
import { findTwin, newTrait } from "./traits";

/** How far back the evidence may lie. */
const ENTRIES_READ = 400;

const KNOWN: Record<TraitStatus, string> = {
  pending: "That trait is waiting for the user already.",
  approved: "That trait is in force already.",
  withdrawn: "The user has turned that trait down. Do not propose it again.",
};

const NO_EVIDENCE =
  "The evidence is not in the user's own messages in this conversation. Quote a few of their words exactly, " +
  "or propose nothing.";

export async function proposeTrait(proposer: Proposer, text: string, quote: string): Promise<void> {
  const { user, conversationId, turnId } = proposer;
  // As they were stored: what a hook added, or a sub-agent was told, is not the user's.
  const [{ entries }, forgotten] = await Promise.all([
    readBranch(user, conversationId, { from: turnId, limit: ENTRIES_READ }),
    listForgotten(user, conversationId),
  ]);
  const evidence = findEvidence(
    entries.filter(({ id }) => !forgotten.has(id)),
    quote,
  );
  await user.change(async (change) => {
    const [origin, traits, forgottenSince] = await Promise.all([
      requireRemembered(change, proposer),
      readTraits(change),
      listForgotten(change, conversationId),
    ]);
    if (!evidence || forgottenSince.has(evidence.messageId)) throw new AppError("invalid", NO_EVIDENCE);
    const twin = findTwin(text, traits);
    if (twin) throw new AppError("conflict", KNOWN[twin.status]);
    if (traits.filter(({ status }) => status === "pending").length >= TRAIT_LIMITS.pending) {
      throw new AppError("conflict", `${TRAIT_LIMITS.pending} traits are waiting for the user already.`);
    }
    const trait = { ...newTrait(text, traits), by: "agent" as const, evidence, ...origin };
    insertTrait(change, trait);
    change.audit({
      type: "decision",
      action: "trait.proposed",
      actor: "agent",
      conversationId,
      refs: [trait.id],
    });
  });
}
