import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { saveEngineState } from "@/db/stores/engine-state";
import { insertTrait, readTraits, removeTrait, type TraitRow, updateTrait } from "@/db/stores/traits";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { TRAIT_LIMITS, type TraitView, traitKey } from "@/engine/traits/trait";
import type { UserRuntime } from "@/lib/runtime/caller";

const viewOf = ({ answerId: _answer, approvedAt: _approved, createdAt, ...trait }: TraitRow): TraitView => ({
  ...trait,
  createdAt: createdAt.toISOString(),
});

export const listTraits = async (scope: Scope) => (await readTraits(scope)).map(viewOf);

export function newTrait(text: string, others: readonly TraitRow[]): TraitRow {
  if (others.length >= TRAIT_LIMITS.perUser) {
    throw new AppError(
      "invalid",
      `There is room for ${TRAIT_LIMITS.perUser} traits. Withdrawn ones can be deleted.`,
    );
  }
  const origin = {
    by: "user",
    conversationId: null,
    answerId: null,
    evidence: null,
    untrusted: false,
  } as const;
  return { id: randomUUID(), text, status: "pending", ...origin, approvedAt: null, createdAt: new Date() };
}

export const findTwin = (text: string, traits: readonly TraitRow[]) =>
  traits.find((trait) => traitKey(trait.text) === traitKey(text));

/** Checks the traits as they will be, and keeps the approved ones where every turn reads them anyway. */
function settle(change: Change, traits: readonly TraitRow[]): void {
  if (new Set(traits.map(({ text }) => traitKey(text))).size < traits.length) {
    throw new AppError("conflict", "You have that trait already.");
  }
  const approved = traits.flatMap(({ status, text }) => (status === "approved" ? text : []));
  if (approved.length > TRAIT_LIMITS.approved) {
    throw new AppError(
      "invalid",
      `${TRAIT_LIMITS.approved} traits can be in force at once. Withdraw one first.`,
    );
  }
  saveEngineState(change, "traits", approved);
}

/** The user's own words need no approval. */
export function addTrait(user: UserRuntime, text: string): Promise<TraitView> {
  return user.change(async (change) => {
    const traits = await readTraits(change);
    const trait: TraitRow = { ...newTrait(text, traits), status: "approved", approvedAt: new Date() };
    settle(change, [...traits, trait]);
    insertTrait(change, trait);
    change.audit(decision("trait.added", { refs: [trait.id] }));
    return viewOf(trait);
  });
}

async function requireTrait(change: Change, id: string) {
  const traits = await readTraits(change);
  const trait = traits.find((each) => each.id === id);
  if (!trait) throw notFound("trait");
  return { trait, traits };
}

function changeTrait(
  user: UserRuntime,
  id: string,
  action: string,
  fields: Partial<TraitRow>,
): Promise<TraitView> {
  return user.change(async (change) => {
    const { trait, traits } = await requireTrait(change, id);
    const changed = { ...trait, ...fields };
    settle(change, traits.with(traits.indexOf(trait), changed));
    updateTrait(change, id, fields);
    change.audit(decision(action, { refs: [id] }));
    return viewOf(changed);
  });
}

export const approveTrait = (user: UserRuntime, id: string) =>
  changeTrait(user, id, "trait.approved", { status: "approved", approvedAt: new Date() });

/** It is kept, so that the agent does not propose it again. */
export const withdrawTrait = (user: UserRuntime, id: string) =>
  changeTrait(user, id, "trait.withdrawn", { status: "withdrawn" });

export const editTrait = (user: UserRuntime, id: string, text: string) =>
  changeTrait(user, id, "trait.edited", { text });

export function deleteTrait(user: UserRuntime, id: string): Promise<void> {
  return user.change(async (change) => {
    const { trait, traits } = await requireTrait(change, id);
    settle(change, traits.toSpliced(traits.indexOf(trait), 1));
    removeTrait(change, id);
    change.audit(decision("trait.deleted", { refs: [id] }));
  });
}
