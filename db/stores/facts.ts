import { and, count, desc, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import { facts } from "../schema/facts";
import type { Change, Scope } from "../scope";

export type FactRow = typeof facts.$inferSelect;

const own = ({ userId }: Scope, ...conditions: (SQL | undefined)[]) =>
  and(eq(facts.userId, userId), ...conditions);

const select = (scope: Scope, ...conditions: (SQL | undefined)[]) =>
  scope.db
    .select()
    .from(facts)
    .where(own(scope, ...conditions))
    .orderBy(desc(facts.createdAt), desc(facts.id));

export const findFact = async (scope: Scope, id: string) => (await select(scope, eq(facts.id, id)))[0];

/** Newest first, from the one after the fact `before`. */
export function listFacts(scope: Scope, { before, limit }: { before?: string; limit: number }) {
  const last = sql`(select created_at, id from ${facts} f where f.id = ${before} and f.user_id = ${scope.userId})`;
  return select(scope, before ? lt(sql`(${facts.createdAt}, ${facts.id})`, last) : undefined).limit(limit);
}

export const listFactsAbout = (scope: Scope, subjects: readonly string[]) =>
  select(scope, eq(facts.superseded, false), sql`${facts.subjects} && ${sql.param(subjects)}::text[]`);

export const listLineage = (scope: Scope, lineage: string) => select(scope, eq(facts.lineage, lineage));

/** Those saved in a conversation, or by some of its answers. */
export const listFactsFrom = (scope: Scope, conversationId: string, answerIds?: readonly string[]) =>
  select(scope, eq(facts.conversationId, conversationId), answerIds && inArray(facts.answerId, answerIds));

export async function countFacts(scope: Scope): Promise<number> {
  const [row] = await scope.db.select({ facts: count() }).from(facts).where(own(scope));
  return row?.facts ?? 0;
}

export function insertFact(change: Change, fact: FactRow): void {
  change.write(change.db.insert(facts).values(fact));
}

export function updateFact(change: Change, id: string, patch: Partial<FactRow>): void {
  change.write(
    change.db
      .update(facts)
      .set(patch)
      .where(own(change, eq(facts.id, id))),
  );
}

export function joinLineages(change: Change, from: readonly string[], lineage: string): void {
  change.write(
    change.db
      .update(facts)
      .set({ lineage })
      .where(own(change, inArray(facts.lineage, from))),
  );
}

export function removeFacts(change: Change, ids: readonly string[]): void {
  change.write(change.db.delete(facts).where(own(change, inArray(facts.id, ids))));
}
