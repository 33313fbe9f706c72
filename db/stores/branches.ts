import { and, eq, isNull, or, sql } from "drizzle-orm";
import type { TreeNode } from "@/engine/turn/tree";
import { entries } from "../schema/conversations";
import type { Scope } from "../scope";

const { id, parentId, role, createdAt } = entries;

/** A summary hangs on the tree, but is no branch of it. */
const messagesOf = ({ userId }: Scope, conversationId: string) =>
  and(eq(entries.conversationId, conversationId), eq(entries.userId, userId), sql`${role} <> 'summary'`);

/** The whole tree, without what its entries say. */
export function readTree(scope: Scope, conversationId: string): Promise<TreeNode[]> {
  return scope.db
    .select({ id, parentId, role: sql<TreeNode["role"]>`${role}` })
    .from(entries)
    .where(messagesOf(scope, conversationId))
    .orderBy(createdAt, id);
}

/** Each set of alternatives, oldest first, that begins the conversation or follows one of these entries. */
export async function readForks(scope: Scope, conversationId: string, after: string[]): Promise<string[][]> {
  const forks = await scope.db
    .select({ ids: sql<string[]>`array_agg(${id} order by ${createdAt}, ${id})` })
    .from(entries)
    .where(
      and(
        messagesOf(scope, conversationId),
        or(isNull(parentId), sql`${parentId} = any(${sql.param(after)}::text[])`),
      ),
    )
    .groupBy(parentId)
    .having(sql`count(*) > 1`);
  return forks.map(({ ids }) => ids);
}
