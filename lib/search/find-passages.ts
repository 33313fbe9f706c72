import type { Scope } from "@/db/scope";
import { readThreads, readTotals } from "@/db/stores/search-index";
import { type FoundPassage, readPassagesAt, readPostingLists } from "@/db/stores/search-read";
import { listNearest } from "@/db/stores/sketches";
import type { RecalledItem } from "@/engine/search/item";
import { blend, LEAST_CLOSENESS, type Meaning } from "@/engine/search/meaning";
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
  meaning?: Meaning;
}

/** The work grows with the number of candidates, so recall, which an answer waits for, does less than a search. */
const POSTINGS_FOR_EACH = 60;
const ANCHORS_FOR_EACH = 2;

/** In two round trips. */
async function findByWords(scope: Scope, query: Query, { candidates, except }: Options): Promise<Hit[]> {
  const ranges = rangesOf(query);
  if (ranges.length === 0) return [];
  const [lists, totals, [skipped]] = await Promise.all([
    readPostingLists(scope, ranges),
    readTotals(scope),
    except === undefined ? [] : readThreads(scope, [except]),
  ]);
  const weighed = weighTerms(query, lists, totals.passages, candidates * POSTINGS_FOR_EACH);
  const ranking = rankPlaces(weighed, {
    totals,
    withNeighbours: query.isSentence,
    anchors: candidates * ANCHORS_FOR_EACH,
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

/** The database compares signs alone, so it is asked for more than are wanted. */
const NEAREST_FOR_EACH = 5;

async function findByMeaning(scope: Scope, meaning: Meaning, { candidates, except }: Options) {
  const nearest = (await listNearest(scope, meaning, candidates * NEAREST_FOR_EACH))
    .map((row) => ({ ...row, closeness: meaning.closeness(row.sketch) }))
    .filter(({ closeness, conversationId }) => closeness >= LEAST_CLOSENESS && conversationId !== except)
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, candidates);
  const closeness = new Map(nearest.map((row) => [numberOf(row), row.closeness]));
  const passages = await readPassagesAt(scope, nearest);
  return passages.map((passage) => ({ ...passage, closeness: closeness.get(numberOf(passage)) ?? 0 }));
}

/** The passages that best match a query, best first. */
export async function findPassages(scope: Scope, query: Query, options: Options): Promise<Hit[]> {
  const { meaning } = options;
  if (!meaning) return findByWords(scope, query, options);
  const [byWords, byMeaning] = await Promise.all([
    findByWords(scope, query, options),
    findByMeaning(scope, meaning, options),
  ]);
  const hits = new Map(byWords.map((hit) => [numberOf(hit), { ...hit, closeness: 0 }]));
  for (const found of byMeaning)
    hits.set(numberOf(found), { score: 0, coverage: 0, matched: [], ...hits.get(numberOf(found)), ...found });
  return blend([...hits.values()]);
}

export function asItem(found: FoundPassage): RecalledItem {
  const { factId, conversationId, messageId, passage, text, at, name, role, untrusted } = found;
  return {
    ref: factId ? { factId } : { conversationId: conversationId ?? "", messageId: messageId ?? "", passage },
    text,
    at: at.getTime(),
    speaker: name ?? role ?? undefined,
    source: conversationId ? { id: conversationId } : undefined,
    untrusted,
  };
}
