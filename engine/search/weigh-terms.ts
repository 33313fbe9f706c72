import { isWithin } from "./period";
import { dayOfTerm, leadingFacts, POSTING_BYTES } from "./postings";
import type { Query, TermRange } from "./query";

/** What the index holds of one term in a range. */
export interface PostingList {
  range: TermRange;
  term: string;
  /** How many passages hold it. */
  passages: number;
  /** Facts first. Of a very common term, only the newest. */
  postings: Uint8Array;
}

export interface WeightedList extends Pick<PostingList, "term" | "passages" | "postings"> {
  /** The query's term that it stands for. */
  of: string;
  /** Before its rarity counts. */
  emphasis: number;
  weight: number;
}

/** A query, with what the index says of its terms. */
export interface Weighed {
  lists: WeightedList[];
  /** Of each of the query's terms, be it in the index or not. */
  weights: Map<string, number>;
  /** Of a term that few passages hold. */
  rareWeight: number;
  /** The query's terms that are names of speakers. */
  speakers: string[];
  /** The postings of the days that it names. */
  days: Uint8Array[];
}

const RELATIVE = 0.5;
/** A speaker's name stands mostly in what others say to them. */
const NAME = 0.1;
/** Above 1, one rare word outweighs two everyday ones. */
const RARITY_POWER = 1.5;
/** Passages that are taken to exist besides. Else, for a new user, whatever they have talked of would be a common word. */
const UNSAID = 100;
const RARE_SHARE = 0.005;
const RARE_COUNT = 3;

/** BM25's inverse document frequency. */
export const rarity = (holding: number, of: number) =>
  Math.log(1 + (Math.max(of - holding, 0) + 0.5) / (holding + 0.5));

/** The lightest lists are the longest. Those that do not fit count for facts, and for messages once the best passages have been read. */
function withinBudget(postings: number, lists: WeightedList[]): WeightedList[] {
  let left = postings * POSTING_BYTES;
  return lists
    .sort((a, b) => b.weight - a.weight)
    .map((list) => {
      if (left <= 0) return { ...list, postings: leadingFacts(list.postings) };
      left -= list.postings.length;
      return list;
    });
}

export function weighTerms(
  query: Query,
  found: readonly PostingList[],
  stored: number,
  mostPostings: number,
): Weighed {
  const passages = stored + UNSAID;
  const ofKind = (kind: TermRange["kind"]) => found.filter(({ range }) => range.kind === kind);
  const speakers = ofKind("speaker").map(({ range }) => range.of);
  const holding = new Map(ofKind("term").map((list) => [list.term, list.passages]));
  const emphases = new Map(
    query.terms.map(({ term, weight }) => [term, speakers.includes(term) ? NAME : weight]),
  );

  function weigh({ range, ...list }: PostingList): WeightedList {
    const emphasis = (emphases.get(range.of) ?? 0) * (range.kind === "term" ? 1 : RELATIVE);
    // A rare relative of a common word is no better a clue than the word.
    const count = Math.max(list.passages, holding.get(range.of) ?? 0);
    return { ...list, of: range.of, emphasis, weight: emphasis * rarity(count, passages) ** RARITY_POWER };
  }
  const relatives = new Map(ofKind("relative").map((list) => [list.term, list]));
  const { period } = query;
  return {
    lists: withinBudget(
      mostPostings,
      [...ofKind("term"), ...[...relatives.values()].filter(({ term }) => !emphases.has(term))].map(weigh),
    ),
    weights: new Map(
      [...emphases].map(([term, emphasis]) => [
        term,
        emphasis * rarity(holding.get(term) ?? 1, passages) ** RARITY_POWER,
      ]),
    ),
    rareWeight: rarity(Math.max(passages * RARE_SHARE, RARE_COUNT), passages) ** RARITY_POWER,
    speakers,
    days: ofKind("days").flatMap(({ term, postings }) =>
      period && isWithin(dayOfTerm(term), period) ? postings : [],
    ),
  };
}
