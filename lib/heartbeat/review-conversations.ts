import type { Change, Scope } from "@/db/scope";
import { listLatestConversations } from "@/db/stores/conversations";
import { markSeen, readSeen } from "@/db/stores/discoveries";
import { listForgotten, readBranch } from "@/db/stores/entries";
import { readStanding } from "@/db/stores/standing";
import { DIRECTIVE_NAMES, DIRECTIVES } from "@/engine/edcm/directive";
import { evaluate } from "@/engine/edcm/evaluate";
import { byMetric, METRICS, metricLabel } from "@/engine/edcm/metric";
import type { LogDraft } from "@/engine/logs/log-entry";
import { counted } from "@/engine/text/counted";
import { textOf } from "@/engine/turn/entry";
import { type Draft, keepDrafts } from "@/lib/discoveries/keep-drafts";
import { writeLogs } from "@/lib/logs/write-logs";
import { sha256 } from "@/lib/secrets/digest";

const CONVERSATIONS = 10;
const MESSAGES = 5;
const NOTABLE = 0.7;
const thresholds = Object.fromEntries(DIRECTIVE_NAMES.map((name) => [name, NOTABLE]));

/** Of the latest conversations that are not private, those that have changed since they were last read. */
export async function listUnreviewed(scope: Scope) {
  const latest = (await listLatestConversations(scope, CONVERSATIONS)).map((conversation) => ({
    ...conversation,
    digest: sha256(`read ${conversation.id} ${conversation.headId}`),
  }));
  const seen = await readSeen(
    scope,
    latest.map(({ digest }) => digest),
  );
  return latest.filter(({ digest }) => !seen.has(digest));
}

async function measure(scope: Scope, id: string) {
  const [{ entries }, forgotten] = await Promise.all([
    readBranch(scope, id, { limit: MESSAGES }),
    listForgotten(scope, id),
  ]);
  const turns = entries
    .filter((entry) => !forgotten.has(entry.id))
    .map(({ role, name, parts }) => ({ actor: name || role, text: textOf(parts) }))
    .filter(({ text }) => text);
  return turns.length < 2 ? undefined : evaluate({ turns, thresholds });
}

/** Measures the end of each, and drafts a word about those that are going badly: once for each conversation. */
export async function reviewConversations(change: Change, now: number): Promise<string> {
  const [conversations, { settings }] = await Promise.all([listUnreviewed(change), readStanding(change)]);
  const logs: LogDraft[] = [];
  const drafts: Draft[] = [];
  for (const { id, title, marked } of conversations) {
    const evaluation = await measure(change, id);
    if (!evaluation) continue;
    const values = byMetric((metric) => evaluation.metrics[metric].value);
    const high = evaluation.directives.map((directive) => DIRECTIVES[directive].metric);
    const summary = `The end of a conversation was measured: ${high.length > 0 ? high.join(", ") : "nothing"} stood out`;
    logs.push({
      stream: "transcripts",
      subsystem: "heartbeat",
      event: "reviewed",
      summary,
      conversationId: id,
      data: values,
    });
    const digest = sha256(`notable ${id}`);
    if (high.length === 0 || (await readSeen(change, [digest])).size > 0) continue;
    markSeen(change, [digest]);
    drafts.push({
      ...{ source: "transcript_search", url: null, topic: null, aboutId: id },
      // A finding may have named a marked one, and this draft bears no mark.
      title: `${marked ? "A conversation" : `“${title}”`} may have gone wrong`,
      summary: high
        .map(
          (metric) => `${metricLabel(metric)} is at ${values[metric].toFixed(2)}. ${METRICS[metric].meaning}`,
        )
        .join("\n"),
      relevance: Math.max(...high.map((metric) => values[metric])),
    });
  }
  markSeen(
    change,
    conversations.map(({ digest }) => digest),
  );
  writeLogs(change, settings, logs);
  await keepDrafts(change, settings, drafts, now);
  return `${counted(conversations.length, "conversation")} read, ${counted(drafts.length, "draft")}`;
}
