import { and, asc, count, eq, gt, lte, notExists, sql } from "drizzle-orm";
import { searchPassages as passages, searchSketches as sketches } from "../schema/search";
import { settings } from "../schema/settings";
import type { Change, Queries, Scope } from "../scope";

export async function usersWithEmbedder(db: Queries): Promise<string[]> {
  const rows = await db
    .select({ userId: settings.userId })
    .from(settings)
    .where(sql`${settings.changed} ->> 'embeddingSlot' is not null`);
  return rows.map(({ userId }) => userId);
}

const after = ({ userId }: Scope, seq: number) => and(eq(passages.userId, userId), gt(passages.seq, seq));

export function listPassagesAfter(scope: Scope, seq: number, limit: number) {
  return scope.db
    .select({ seq: passages.seq, text: passages.text })
    .from(passages)
    .where(after(scope, seq))
    .orderBy(asc(passages.seq))
    .limit(limit);
}

export async function countPassagesAfter(scope: Scope, seq: number): Promise<number> {
  const [row] = await scope.db.select({ left: count() }).from(passages).where(after(scope, seq));
  return row?.left ?? 0;
}

/** Those up to `seq` that have no sketch in this space. */
export async function countUnsketched({ db, userId }: Scope, space: string, seq: number): Promise<number> {
  const sketched = and(
    eq(sketches.userId, userId),
    eq(sketches.seq, passages.seq),
    eq(sketches.space, space),
  );
  const [row] = await db
    .select({ without: count() })
    .from(passages)
    .where(
      and(
        eq(passages.userId, userId),
        lte(passages.seq, seq),
        notExists(db.select({ seq: sketches.seq }).from(sketches).where(sketched)),
      ),
    );
  return row?.without ?? 0;
}

/** A passage that was deleted while it was being embedded gets none. */
export function saveSketches(
  change: Change,
  space: string,
  made: readonly { seq: number; sketch: string }[],
): void {
  const text = `insert into search_sketches (user_id, seq, space, sketch)
    select p.user_id, p.seq, $2, made.sketch::varbit from json_to_recordset($3) made (seq bigint, sketch text)
    join search_passages p on p.user_id = $1 and p.seq = made.seq
    on conflict (user_id, seq) do update set space = excluded.space, sketch = excluded.sketch`;
  change.write({ toSQL: () => ({ sql: text, params: [change.userId, space, JSON.stringify(made)] }) });
}

/** Those that differ from `sketch` in the fewest bits. It reads all of a user's sketches. */
export function listNearest(
  { db, userId }: Scope,
  { space, sketch }: { space: string; sketch: string },
  limit: number,
) {
  const nearest = db
    .select({ seq: sketches.seq, sketch: sketches.sketch })
    .from(sketches)
    .where(
      and(
        eq(sketches.userId, userId),
        eq(sketches.space, space),
        sql`length(${sketches.sketch}) = ${sketch.length}`,
      ),
    )
    .orderBy(sql`bit_count(${sketches.sketch} # ${sketch}::varbit)`, sql`${sketches.seq} desc`)
    .limit(limit)
    .as("nearest");
  const { thread, position, conversationId } = passages;
  return db
    .select({ thread, position, conversationId, sketch: nearest.sketch })
    .from(nearest)
    .innerJoin(passages, and(eq(passages.userId, userId), eq(passages.seq, nearest.seq)));
}
