import type { Scope } from "@/db/scope";
import { readBranchIds, readBranchPage } from "@/db/stores/branch-pages";
import { type BranchReading, BranchScan, type ScanOptions } from "@/engine/transcripts/branch-scan";
import { quotingOnly } from "@/engine/transcripts/passages";
import { textOf } from "@/engine/turn/entry";

const MESSAGES_AT_ONCE = 50;

/** Measures a conversation's active branch. `afterEach` lets other work in, and may throw to stop it. */
export async function scanConversation(
  scope: Scope,
  conversationId: string,
  { stretchTurns, ...options }: ScanOptions & { stretchTurns: number },
  afterEach: () => Promise<void>,
): Promise<BranchReading> {
  const ids = await readBranchIds(scope, conversationId);
  const scan = new BranchScan({ conversationId, ids, stretchTurns }, options);
  const saidHere = new Set<string>();
  for (let from = 0; from < ids.length; from += MESSAGES_AT_ONCE) {
    const page = await readBranchPage(scope, conversationId, ids.slice(from, from + MESSAGES_AT_ONCE));
    for (const { id, parts, answerId, ...message } of page) {
      const isImported = message.role === "user" ? !answerId : parts[0]?.type === "imported";
      if (!isImported) saidHere.add(id);
      scan.add({ ...message, text: textOf(parts) });
      await afterEach();
    }
  }
  const { stretches, passages } = scan.end();
  // A report is told to the model, and a hook may have kept from it what was said here.
  return { stretches, passages: quotingOnly(passages, (id) => !saidHere.has(id)) };
}
