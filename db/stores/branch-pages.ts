import { sql } from "drizzle-orm";
import type { Entry } from "@/engine/turn/entry";
import { prepared } from "../prepared";
import { conversations, entries } from "../schema/conversations";
import type { Scope } from "../scope";

const [userId, conversationId] = [sql.placeholder("userId"), sql.placeholder("conversationId")];

// The `limit 1` makes each step an index look-up, whatever the planner believes about the table.
const branchIds = prepared((db) =>
  db.select({ ids: sql<string[]>`coalesce(json_agg(id order by distance desc), '[]')` }).from(sql`(
    with recursive branch as (
      select null::text as id, head_id as parent_id, 0 as distance from ${conversations}
      where id = ${conversationId} and user_id = ${userId}
      union all
      select parent.id, parent.parent_id, distance + 1 from branch, lateral (
        select id, parent_id from ${entries} e where e.conversation_id = ${conversationId} and e.id = branch.parent_id limit 1
      ) parent
    ) select * from branch where distance > 0
  ) branch`),
);

/** The active branch, oldest first, without what it says. */
export async function readBranchIds(scope: Scope, id: string): Promise<string[]> {
  const [row] = await branchIds(scope.db).execute({ userId: scope.userId, conversationId: id });
  return row?.ids ?? [];
}

const page = prepared((db) =>
  db
    .select({
      id: sql<string>`found.id`,
      role: sql<Entry["role"]>`role`,
      name: sql<string | null>`name`,
      parts: sql<Entry["parts"]>`parts`,
      answerId: sql<string | null>`answer_id`,
      at: sql<number>`(extract(epoch from created_at) * 1000)::float8`,
    })
    .from(sql`unnest(${sql.placeholder("ids")}::text[]) with ordinality wanted (id, place), lateral (
      select * from ${entries} e where e.conversation_id = ${conversationId} and e.id = wanted.id and e.user_id = ${userId} limit 1
    ) found`)
    .orderBy(sql`place`),
);

/** In the order of `ids`. */
export const readBranchPage = (scope: Scope, id: string, ids: string[]) =>
  page(scope.db).execute({ userId: scope.userId, conversationId: id, ids });
