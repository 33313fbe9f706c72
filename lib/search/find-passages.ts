import type { Scope } from "@/db/scope";
import { readThreads, readTotals } from "@/db/stores/search-index";
import { type FoundPassage, readPassagesAt, readPostingLists } from "@/db/stores/search-read";
import type { RecalledItem } from "@/engine/search/item";
import { FACTS_THREAD, numberOf, placeOf, threadOf } from "@/engine/search/postings";
import { type Query, rangesOf } from "@/engine/search/query";
import { rankPlaces } from "@/engine/search/rank";
import { type Judged, judgeBy } from "@/engine/search/rerank";
import { weighTerms } from "@/engine/search/weigh-terms";

export type Hit = FoundPassage & Judged;

interface Options {
  /** How many passages are read and judged. Facts that match are read besides. */
  candidates: number;
  /** A conversation to leave out. */
  except?: string;
}

/** The passages that best match a query, best first, in two round trips. */
export async function findPassages(
  scope: Scope,
  query: Query,
  { candidates, except }: Options,
): Promise<Hit[]> {
  const ranges = rangesOf(query);
  if (ranges.length === 0) return [];
  const [lists, totals, [skipped]] = await Promise.all([
    readPostingLists(scope, ranges),
    readTotals(scope),
    except === undefined ? [] : readThreads(scope, [except]),
  ]);
  const weighed = weighTerms(query, lists, totals.passages);
  const ranking = rankPlaces(weighed, {
    totals,
    withNeighbours: query.isSentence,
    skipThread: skipped?.thread,
  });
  const best = ranking.candidates.filter(
    ({ place }, at) => at < candidates || threadOf(place) === FACTS_THREAD,
  );
  if (best.length === 0) return [];

  const rows = await readPassagesAt(
    scope,
    best.map(({ place }) => placeOf(place)),
  );
  const passages = new Map(rows.map((row) => [numberOf(row), row]));
  const judge = judgeBy(query, weighed, ranking.unit);
  return best
    .flatMap((candidate) => {
      const passage = passages.get(candidate.place);
      return passage ? { ...passage, ...judge(candidate, passage) } : [];
    })
    .sort((a, b) => b.score - a.score);
}

export function asItem(found: FoundPassage): RecalledItem {
  const { factId, conversationId, messageId, passage, text, at, name, role, title, untrusted } = found;
  return {
    ref: factId ? { factId } : { conversationId: conversationId ?? "", messageId: messageId ?? "", passage },
    text,
    at: at.getTime(),
    speaker: name ?? role ?? undefined,
    source: conversationId ? { id: conversationId, title: title ?? "" } : undefined,
    untrusted,
  };
}
