import type { Change } from "@/db/scope";
import {
  appendPostings,
  insertPassages,
  type Passage,
  saveTotals,
  type Totals,
} from "@/db/stores/search-index";
import { type Indexable, postingsOf } from "@/engine/search/postings";

/** Adding to a list rewrites its row, so a row must stay small; a search reads a row for each block, so not too small. */
const PASSAGES_IN_A_BLOCK = 2048;
/** A long list is read from its last block, so no number of newer messages can hide a fact. */
const FACTS_BLOCK = 2 ** 31 - 1;

export const asIndexable = (passage: Omit<Passage, "block" | "seq">): Indexable => ({
  ...passage,
  at: passage.at.getTime(),
});

export function addPassages(
  change: Change,
  totals: Totals,
  passages: readonly Omit<Passage, "block" | "seq">[],
): void {
  if (passages.length === 0) return;
  const areFacts = passages.every(({ factId }) => factId);
  const block = areFacts ? FACTS_BLOCK : Math.floor(totals.added / PASSAGES_IN_A_BLOCK);
  const { lists, length } = postingsOf(passages.map(asIndexable));
  insertPassages(
    change,
    passages.map((passage, at) => ({ ...passage, block, seq: totals.added + at + 1 })),
  );
  appendPostings(change, block, lists);
  saveTotals(change, {
    ...totals,
    passages: totals.passages + passages.length,
    length: totals.length + length,
    added: totals.added + passages.length,
  });
}
