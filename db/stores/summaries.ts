import { and, eq, sql } from "drizzle-orm";
import type { Summary } from "@/engine/turn/entry";
import { conversations, entries } from "../schema/conversations";
import type { Change, Scope } from "../scope";
import { SUMMARY_ID_PREFIX, walkHistory } from "./history";

export function insertSummary(
  change: Change,
  conversationId: string,
  { throughId, text, untrusted }: Summary,
): void {
  const { db, userId } = change;
  const parts = [{ type: "text" as const, text, untrusted }];
  const entry = { conversationId, userId, id: SUMMARY_ID_PREFIX + throughId, parentId: throughId, parts };
  change.write(
    db
      .insert(entries)
      .values({ ...entry, role: "summary" })
      .onConflictDoNothing(),
  );
  change.write(
    db
      .update(conversations)
      .set({ summaries: sql`${conversations.summaries} + 1` })
      .where(and(eq(conversations.id, conversationId), eq(conversations.userId, userId))),
  );
}

/** The summary that the active branch's prompts begin with, if any. */
export async function findSummary(scope: Scope, conversationId: string): Promise<Summary | undefined> {
  return (await walkHistory(scope, conversationId, {}))?.summary;
}
