import type { Change } from "@/db/scope";
import {
  type Passage,
  readBlock,
  readTotals,
  replacePostings,
  type Selection,
  saveTotals,
  takePassages,
} from "@/db/stores/search-index";
import { numberOf, postingsOf, withoutPlaces } from "@/engine/search/postings";
import type { Forgetter } from "@/lib/memory/forgetter";
import { asIndexable } from "./add-passages";

const PASSAGES_AT_ONCE = 1000;

/** Resolves to the number of terms that the passages held. */
async function dropPostings(change: Change, block: number, passages: readonly Passage[]): Promise<number> {
  const { lists, length } = postingsOf(passages.map(asIndexable));
  const places = new Set(passages.map(numberOf));
  const stored = await readBlock(change, block, [...lists.keys()]);
  replacePostings(
    change,
    block,
    new Map(stored.map(({ term, postings }) => [term, withoutPlaces(postings, places)])),
  );
  return length;
}

/** Takes passages out of the index, so that not even a word of theirs stays in it. */
export async function unindex(change: Change, selection: Selection): Promise<void> {
  const gone = await takePassages(change, selection, PASSAGES_AT_ONCE);
  if (gone.length === 0) return;
  const totals = await readTotals(change);
  let { length } = totals;
  for (const block of new Set(gone.map(({ block }) => block))) {
    const ofBlock = gone.filter((passage) => passage.block === block);
    length -= await dropPostings(change, block, ofBlock);
  }
  saveTotals(change, { ...totals, length, passages: totals.passages - gone.length });
  if (gone.length === PASSAGES_AT_ONCE) await unindex(change, selection);
}

export const forgetPassages: Forgetter = async (change, gone) => {
  for (const selection of gone) await unindex(change, selection);
};
