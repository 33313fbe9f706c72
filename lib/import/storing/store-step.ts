import type { Change } from "@/db/scope";
import { noteMeeting } from "@/db/stores/imported-conversations";
import { type ImportRow, updateImport } from "@/db/stores/imports";
import type { ImportProblem } from "@/engine/import/conversation";
import type { SearchableMessage } from "@/engine/search/item";
import { clipLine } from "@/engine/text/clip";
import type { Redactor } from "@/engine/text/redact";
import { indexMessages } from "@/lib/search/index-messages";
import type { HistoryItem } from "../reading/read-history";
import { type Plan, planConversation } from "./plan-conversation";
import { storeMessages } from "./store-messages";

/** A step holds the user's lock, and their chat waits for it. */
export const STEP_CHARS = 60_000;
/** What a row costs, beside its text. */
const MESSAGE_CHARS = 200;
const ITEM_CHARS = 2000;
const MOST_PROBLEMS = 500;

const weigh = ({ text }: { text: string }) => text.length + MESSAGE_CHARS;

export const weightOf = (item: HistoryItem) =>
  "problem" in item
    ? MESSAGE_CHARS
    : item.conversation.messages.reduce((sum, message) => sum + weigh(message), ITEM_CHARS);

/** Where an import stands. A step gives a new one, which holds only once that step has committed. */
export interface Standing {
  row: ImportRow;
  /** Of the conversation that is half stored, so that it is not worked out again for each step. */
  plan?: Plan;
}

function withProblem(row: ImportRow, { kind, what, reason }: ImportProblem, scrub: Redactor): ImportRow {
  const counts = kind === "note" ? row.counts : { ...row.counts, [kind]: row.counts[kind] + 1 };
  if (row.problems.length === MOST_PROBLEMS) return { ...row, counts };
  const problem = { kind, what: clipLine(scrub(what), 200), reason: scrub(reason) };
  return { ...row, counts, problems: [...row.problems, problem] };
}

/** At least one message, however long. */
function takeSlice({ missing }: Plan, room: number) {
  let weight = 0;
  const end = missing.findIndex((message, at) => {
    weight += weigh(message);
    return at > 0 && weight > room;
  });
  return end < 0 ? missing : missing.slice(0, end);
}

/** Stores the next of `items`, as many as make a step, in one commit with the cursor and the counts. */
export async function storeStep(
  change: Change,
  from: Standing,
  items: readonly HistoryItem[],
  scrub: Redactor,
): Promise<Standing> {
  let { row, plan } = from;
  let room = STEP_CHARS;
  const searchable: SearchableMessage[] = [];

  for (const item of items) {
    if (room <= 0) break;
    if ("problem" in item) row = withProblem(row, item.problem, scrub);
    else {
      plan ??= await planConversation(change, row, item.conversation, row.halfStored);
      const { conversationId, isNew, conversation } = plan;
      const slice = takeSlice(plan, room);
      room -= slice.reduce((sum, message) => sum + weigh(message), ITEM_CHARS);
      const { filename } = item;
      const stored = slice.length > 0 ? await storeMessages(change, plan, slice, { filename, scrub }) : [];
      if (stored) {
        searchable.push(...stored);
        const outcome = isNew ? "imported" : slice.length > 0 || row.halfStored ? "grown" : "skipped";
        noteMeeting(change, { importId: row.id, conversationId, outcome });
        const counts = { ...row.counts, messages: row.counts.messages + slice.length };
        row = { ...row, counts, formats: [...new Set([...row.formats, conversation.format])] };
        if (slice.length < plan.missing.length) {
          plan = { ...plan, exists: true, missing: plan.missing.slice(slice.length) };
          row.halfStored = { conversationId, isNew };
          break;
        }
        counts[outcome] += 1;
        if (outcome === "grown") counts.imported += 1;
      } else {
        const reason = "You deleted it while it was being imported.";
        row = withProblem(row, { kind: "skipped", what: `A conversation of ${filename}`, reason }, scrub);
      }
    }
    plan = undefined;
    row = { ...row, cursor: row.cursor + 1, halfStored: null, progress: item.progress };
  }

  await indexMessages(change, searchable);
  const { cursor, halfStored, progress, counts, formats, problems } = row;
  const changed = problems === from.row.problems ? {} : { problems };
  updateImport(change, row.id, { cursor, halfStored, progress, counts, formats, ...changed });
  return { row, plan };
}
