import type { Change } from "@/db/scope";
import { findIndexed } from "@/db/stores/search-index";
import { readStanding } from "@/db/stores/standing";
import { saveReading } from "@/db/stores/transcript-readings";
import type { LogDraft } from "@/engine/logs/log-entry";
import type { BranchReading } from "@/engine/transcripts/branch-scan";
import { quotingOnly } from "@/engine/transcripts/passages";
import { addTally, emptyTally, figuresOf } from "@/engine/transcripts/tally";
import { writeLogs } from "@/lib/logs/write-logs";

export interface Found extends BranchReading {
  scanId: string;
  place: number;
  conversationId: string;
}

export async function logScan(
  change: Change,
  drafts: Omit<LogDraft, "stream" | "subsystem">[],
): Promise<void> {
  if (drafts.length === 0) return;
  const entries = drafts.map(
    (draft): LogDraft => ({ ...draft, stream: "transcripts", subsystem: "transcripts" }),
  );
  writeLogs(change, (await readStanding(change)).settings, entries);
}

/** A message that was forgotten is still in its conversation, but no longer in the search index. */
async function withoutForgotten(change: Change, { conversationId, passages }: Found) {
  const quoted = passages.flatMap(({ evidence }) =>
    evidence.map(({ messageId }) => ({ conversationId, messageId })),
  );
  if (quoted.length === 0) return [];
  const indexed = await findIndexed(change, quoted);
  return quotingOnly(passages, (id) => indexed.has(quoted.findIndex(({ messageId }) => messageId === id)));
}

/** Only a conversation with a flagged passage is logged, or one scan would bury the master log. */
export async function saveReadings(change: Change, found: readonly Found[]): Promise<void> {
  const drafts = await Promise.all(
    found.map(async (each) => {
      const { scanId, conversationId, stretches } = each;
      const isKept = await saveReading(change, each, {
        stretches,
        passages: await withoutForgotten(change, each),
      });
      const figures = figuresOf(stretches.reduce((sum, { tally }) => addTally(sum, tally), emptyTally()));
      if (!isKept || figures.flagged === 0) return [];
      const summary = `A scanned conversation was flagged (turns: ${figures.turns}, passages: ${figures.flagged})`;
      return [{ event: "conversation_flagged", summary, conversationId, data: { scanId, ...figures } }];
    }),
  );
  await logScan(change, drafts.flat());
}
