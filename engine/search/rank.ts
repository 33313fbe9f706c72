import { FACTS_THREAD, threadOf, visitPostings } from "./postings";
import { rarity, type Weighed, type WeightedList } from "./weigh-terms";

/** BM25's two constants. Messages are short, so a repeat and their length both count for less than is usual. */
const SATURATION = 0.9;
const LENGTH_SHARE = 0.5;
/** What a term counts for in the passages from two before its own to two after. An answer follows its question. */
const AROUND = [0.1, 0.2, 1, 0.4, 0.2];
const REACH = 2;
/** Added to a score of at most 1: for being in the best conversation, and for being said in the days asked of. */
const THREAD_BONUS = 0.4;
const PERIOD_BONUS = 1;
const MOST_FACTS = 10;

export interface Candidate {
  place: number;
  score: number;
  /** The terms for which it was credited, and those of the passage before it. */
  terms: string[];
  termsBefore: string[];
}

export interface Ranking {
  candidates: Candidate[];
  /** The weight of terms that makes a score of 1. */
  unit: number;
}

interface Options {
  totals: { passages: number; length: number; threads: number };
  /** Whether a passage counts that only stands near a match, or in the days asked of. */
  withNeighbours: boolean;
  /** Only passages near this many of the best matches are scored in full. */
  anchors: number;
  skipThread?: number | null;
}

const saturate = (count: number) => (count * (SATURATION + 1)) / (count + SATURATION);
const add = (sums: Map<number, number>, key: number, amount: number) =>
  sums.set(key, (sums.get(key) ?? 0) + amount);
const isFact = (place: number) => threadOf(place) === FACTS_THREAD;

function largest(values: Iterable<number>): number {
  let most = Number.MIN_VALUE;
  for (const value of values) most = Math.max(most, value);
  return most;
}

/** Ties go to the newer. */
function best(scores: Map<number, number>, count: number): number[] {
  const floor = Float64Array.from(scores.values()).sort().at(-count) ?? 0;
  const kept: [number, number][] = [];
  for (const entry of scores) if (entry[1] >= floor) kept.push(entry);
  return kept
    .sort((a, b) => b[1] - a[1] || b[0] - a[0])
    .slice(0, count)
    .map(([place]) => place);
}

type Visit = (list: WeightedList, visit: (place: number, count: number) => void) => void;

/** Plain BM25 for each passage, and for each conversation as one text. */
function scoreAlone(lists: readonly WeightedList[], visit: Visit, threadCount: number) {
  const [passages, threads] = [new Map<number, number>(), new Map<number, number>()];
  for (const list of lists) {
    const counts = new Map<number, number>();
    visit(list, (place, count) => {
      add(passages, place, list.weight * saturate(count));
      if (!isFact(place)) add(counts, threadOf(place), count);
    });
    const weight = list.emphasis * rarity(counts.size, threadCount);
    for (const [thread, count] of counts) add(threads, thread, weight * saturate(count));
  }
  return { passages, threads };
}

/** BM25 again, with a share of each neighbour's terms counted as a passage's own. */
function scoreWithNeighbours(
  lists: readonly WeightedList[],
  visit: Visit,
  places: readonly number[],
): Candidate[] {
  const candidates = new Map<number, Candidate>(
    places.map((place) => [place, { place, score: 0, terms: [], termsBefore: [] }]),
  );
  const threads = new Set(places.map(threadOf));
  for (const list of lists) {
    const counts = new Map<Candidate, number>();
    visit(list, (place, count) => {
      if (!threads.has(threadOf(place))) return;
      const reach = isFact(place) ? 0 : REACH;
      for (let step = -reach; step <= reach; step++) {
        const candidate = candidates.get(place + step);
        if (!candidate) continue;
        counts.set(candidate, (counts.get(candidate) ?? 0) + count * (AROUND[step + REACH] as number));
        if (step === 0) candidate.terms.push(list.term);
        if (step === 1) candidate.termsBefore.push(list.term);
      }
    });
    for (const [candidate, count] of counts) candidate.score += list.weight * saturate(count);
  }
  return [...candidates.values()];
}

const around = (place: number) =>
  isFact(place)
    ? [place]
    : AROUND.map((_, at) => place + at - REACH).filter((near) => threadOf(near) === threadOf(place));

/** Ranks passages from their postings alone, best first. A place past a conversation's end may be among them. */
export function rankPlaces(
  { lists, days }: Weighed,
  { totals, withNeighbours, anchors: most, skipThread }: Options,
): Ranking {
  const usualLength = Math.max(totals.length / totals.passages, 1);
  const visit: Visit = ({ postings }, each) =>
    visitPostings(postings, (place, count, length) => {
      if (threadOf(place) === skipThread) return;
      each(place, count / (1 - LENGTH_SHARE + (LENGTH_SHARE * length) / usualLength));
    });
  const inPeriod = new Set<number>();
  for (const day of days)
    visitPostings(day, (place) => threadOf(place) === skipThread || inPeriod.add(place));

  const { passages, threads } = scoreAlone(lists, visit, totals.threads);
  const [bestAlone, bestThread] = [largest(passages.values()), largest(threads.values())];
  // A fact is a conversation of its own.
  const withBonuses = (place: number, share: number) =>
    share +
    THREAD_BONUS * (isFact(place) ? share : (threads.get(threadOf(place)) ?? 0) / bestThread) +
    (inPeriod.has(place) ? PERIOD_BONUS : 0);

  const facts = new Map<number, number>();
  if (withNeighbours || passages.size === 0) for (const place of inPeriod) add(passages, place, 0);
  for (const [place, score] of passages) {
    passages.set(place, withBonuses(place, score / bestAlone));
    if (isFact(place)) facts.set(place, score);
  }
  const anchors = [...best(passages, most), ...best(facts, MOST_FACTS)];
  const candidates = scoreWithNeighbours(lists, visit, withNeighbours ? anchors.flatMap(around) : anchors);
  const unit = largest(candidates.map(({ score }) => score));
  for (const candidate of candidates) candidate.score = withBonuses(candidate.place, candidate.score / unit);
  return { candidates: candidates.sort((a, b) => b.score - a.score || b.place - a.place), unit };
}
