import type { Scope } from "@/db/scope";
import { type FactRow, listLineage } from "@/db/stores/facts";
import { statesFact } from "@/engine/memory/states-fact";
import { readQuery } from "@/engine/search/query";
import { changeEngine } from "@/lib/digest/change-engine";
import type { Gone } from "@/lib/memory/forgetter";
import { forgetAll } from "@/lib/memory/forgetters";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { findPassages } from "@/lib/search/find-passages";
import { auditFact, type InTurn, requireFact } from "./facts";
import { dropFacts } from "./forget-facts";
import { sourceOf } from "./source-of";

const MOST_MENTIONS = 100;

/** Otherwise the next turn would recall the fact from an answer that had repeated it. */
async function mentionsOf(scope: Scope, { text }: FactRow): Promise<Gone[]> {
  const query = { ...readQuery(text, systemClock.today()), isSentence: false };
  const hits = await findPassages(scope, query, { candidates: MOST_MENTIONS });
  return hits.flatMap(({ factId, conversationId, messageId, text: said }) =>
    !factId && conversationId && messageId && statesFact(said, text)
      ? { conversationId, messageIds: [messageId] }
      : [],
  );
}

/** Deletes a fact with those that it superseded, and takes every message that states one of them out of memory. */
export function deleteFact(user: UserRuntime, id: string, turn?: InTurn): Promise<void> {
  return changeEngine(user, async (change) => {
    const named = await requireFact(change, id);
    const facts = named.superseded ? [named] : await listLineage(change, named.lineage);
    const gone: Gone[] = [];
    for (const fact of facts)
      gone.push(...(await sourceOf(change, fact)), ...(await mentionsOf(change, fact)));
    await dropFacts(change, facts);
    await forgetAll(change, gone);
    auditFact(
      change,
      "fact.deleted",
      facts.map((fact) => fact.id),
      turn,
    );
  });
}
