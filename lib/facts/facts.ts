import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { findOwnConversation } from "@/db/stores/conversations";
import {
  countFacts,
  type FactRow,
  findFact,
  insertFact,
  joinLineages,
  listFacts,
  listFactsAbout,
  updateFact,
} from "@/db/stores/facts";
import { markOutdated } from "@/db/stores/search-index";
import { AppError, notFound } from "@/engine/errors";
import { FACT_LIMITS, type Fact, plainly } from "@/engine/memory/fact";
import { subjectsOf } from "@/engine/memory/subjects";
import { changeEngine } from "@/lib/digest/change-engine";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { unindex } from "@/lib/search/unindex";
import { sha256 } from "@/lib/secrets/digest";
import { forgetSeeds } from "@/lib/seeds/forget-seeds";
import { indexFact } from "./index-fact";
import type { NewFact } from "./schemas";
import { sourceOf } from "./source-of";

/** The turn in which the agent acts. Without one, it is the user who does. */
export interface InTurn {
  conversationId: string;
  answerId: string;
  /** Outside content has reached it. */
  untrusted: boolean;
}

const PAGE = 100;
const PRIVATE = "This conversation is private, so nothing from it is remembered. Tell the user so.";
const FULL = `At most ${FACT_LIMITS.perUser} facts can be kept. Delete some under Account → Memory.`;

export const viewFact = ({ userId, subjects, lineage, createdAt, ...fact }: FactRow): Fact => ({
  ...fact,
  createdAt: createdAt.toISOString(),
});

/** Every fact is about its own words, so saying one twice is seen. */
export const wordingOf = (text: string) => `words: ${sha256(plainly(text))}`;

/** The chain never holds a fact's words, so there is nothing of it to erase. */
export function auditFact(change: Change, action: string, ids: string[], turn?: InTurn): void {
  const by = turn
    ? { actor: "agent" as const, conversationId: turn.conversationId }
    : { actor: "user" as const };
  change.audit({ type: "decision", action, refs: ids, facts: { by: by.actor }, ...by });
}

export async function requireFact(scope: Scope, id: string): Promise<FactRow> {
  const fact = await findFact(scope, id);
  if (!fact) throw notFound("fact");
  return fact;
}

export const readFacts = async (
  scope: Scope,
  { before, limit = PAGE }: { before?: string; limit?: number } = {},
) => (await listFacts(scope, { before, limit })).map(viewFact);

async function wordsOf(user: UserRuntime, wanted: NewFact) {
  const { redact } = await resolveSlots(user.runtime, user);
  const [text, topic] = [redact(wanted.text), wanted.topic ? redact(wanted.topic) : null];
  return { text, topic, subjects: [wordingOf(text), ...subjectsOf(text, topic)] };
}

/** Or the turn that saved a fact would go on telling the model what the fact no longer says. */
async function outdateSource(change: Change, fact: FactRow): Promise<void> {
  for (const source of await sourceOf(change, fact)) {
    markOutdated(change, source);
    await forgetSeeds(change, [source]);
  }
}

async function supersede(change: Change, older: readonly FactRow[], { lineage }: FactRow): Promise<void> {
  if (older.length === 0) return;
  await unindex(change, { factIds: older.map(({ id }) => id) });
  joinLineages(
    change,
    older.map((fact) => fact.lineage),
    lineage,
  );
  for (const fact of older) {
    updateFact(change, fact.id, { superseded: true });
    await outdateSource(change, fact);
  }
}

/** Saves a fact in place of those with its subject, and of the fact `corrects`. */
export async function saveFact(user: UserRuntime, wanted: NewFact, turn?: InTurn, corrects?: string) {
  const words = await wordsOf(user, wanted);
  return changeEngine(user, async (change) => {
    const [rivals, count, conversation, corrected] = await Promise.all([
      listFactsAbout(change, words.subjects),
      countFacts(change),
      turn && findOwnConversation(change, turn.conversationId),
      corrects === undefined ? undefined : requireFact(change, corrects),
    ]);
    if (turn && conversation?.private !== false) throw new AppError("conflict", PRIVATE);
    const untrusted = Boolean(turn?.untrusted || conversation?.marked);
    const same = rivals.find(({ subjects }) => subjects.includes(wordingOf(words.text)));
    if (same && !corrected && (untrusted || !same.untrusted))
      return { fact: viewFact(same), superseded: [], isNew: false };
    if (count >= FACT_LIMITS.perUser) throw new AppError("invalid", FULL);

    const id = randomUUID();
    const fact: FactRow = {
      ...{
        ...words,
        id,
        lineage: id,
        userId: user.userId,
        untrusted,
        superseded: false,
        createdAt: new Date(),
      },
      conversationId: turn?.conversationId ?? null,
      answerId: turn?.answerId ?? null,
    };
    // A web page must not be able to overrule what the user has said.
    const outranked = rivals.filter((rival) => rival.id !== corrects && (!untrusted || rival.untrusted));
    const older = corrected ? [corrected, ...outranked] : outranked;
    insertFact(change, fact);
    await supersede(change, older, fact);
    await indexFact(change, fact);
    auditFact(change, "fact.saved", [id, ...older.map((each) => each.id)], turn);
    return { fact: viewFact(fact), superseded: older.map(viewFact), isNew: true };
  });
}

/** Rewrites a fact in place. One that was superseded holds again, beside the newer. Its mark as untrusted stays. */
export async function editFact(user: UserRuntime, id: string, wanted: NewFact): Promise<Fact> {
  const topic = wanted.topic === undefined ? (await requireFact(user, id)).topic : wanted.topic;
  const words = await wordsOf(user, { ...wanted, topic });
  return changeEngine(user, async (change) => {
    const before = await requireFact(change, id);
    const patch = { ...words, superseded: false, lineage: before.superseded ? randomUUID() : before.lineage };
    await unindex(change, { factIds: [id] });
    updateFact(change, id, patch);
    await indexFact(change, { ...before, ...patch });
    if (words.text !== before.text) await outdateSource(change, before);
    auditFact(change, "fact.edited", [id]);
    return viewFact({ ...before, ...patch });
  });
}
