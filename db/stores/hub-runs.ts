import { and, desc, eq, sql } from "drizzle-orm";
import type { PatternId } from "@/engine/hub/patterns";
import { holds, modelCalls } from "../schema/model-calls";
import { runs } from "../schema/runs";
import type { Change, Scope } from "../scope";

export const HUB_JOB_NAME = "hub";

const ownHubRuns = ({ userId }: Scope) => and(eq(runs.userId, userId), eq(runs.job, HUB_JOB_NAME));

export interface HubRunFilter {
  conversationId?: string;
  /** The id of the run after which the page begins. */
  before?: string;
  limit?: number;
}

/** Newest first, and without their plans, which hold whole conversations. */
export function listHubRunRows(scope: Scope, { conversationId, before, limit = 50 }: HubRunFilter) {
  const { id, title, status, createdAt } = runs;
  const pattern = sql<PatternId>`${runs.input} -> 'plan' -> 'lineUp' ->> 'pattern'`;
  const last = sql`select last.created_at, last.id from ${runs} last where last.id = ${before} and last.user_id = ${scope.userId}`;
  return scope.db
    .select({ id, title, status, createdAt, pattern, conversationId: runs.conversationId })
    .from(runs)
    .where(
      and(
        ownHubRuns(scope),
        conversationId ? eq(runs.conversationId, conversationId) : undefined,
        before ? sql`(${createdAt}, ${id}) < (${last})` : undefined,
      ),
    )
    .orderBy(desc(createdAt), desc(id))
    .limit(limit);
}

/** `withHeld` is for a run that has ended: a call that it cut off is about to be charged all that it holds. */
export async function readHubCost({ db, userId }: Scope, runId: string, withHeld: boolean) {
  const [total] = await db
    .select({
      micros: sql`coalesce(sum(micros), 0)`.mapWith(Number),
      unpriced: sql<boolean>`coalesce(bool_or(micros is null), false)`,
      estimated: sql<boolean>`coalesce(bool_or(estimated), false)`,
    })
    .from(sql`(
      select cost_micros as micros, estimated from ${modelCalls} where user_id = ${userId} and run_id = ${runId}
      union all
      select (hold ->> 'micros')::bigint, true from ${holds} where ${withHeld} and user_id = ${userId} and turn_id = ${runId}
    ) calls`);
  return { costMicros: total?.unpriced ? null : (total?.micros ?? 0), estimated: total?.estimated ?? false };
}

export function removeHubRun(change: Change, id: string): void {
  change.write(change.db.delete(runs).where(and(ownHubRuns(change), eq(runs.id, id))));
}
