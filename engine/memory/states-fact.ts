import { termsOf } from "@/engine/search/terms";

const MOST_OF_IT = 0.8;
/** A code or a number that is no year. */
const isTelling = (term: string) => /\d/.test(term) && term.length >= 4 && !/^(19|20)\d\d$/.test(term);

/** Whether a text says what a fact does: it has most of its words, or its code and one more. */
export function statesFact(text: string, fact: string): boolean {
  const wanted = [...new Set(termsOf(fact))].filter((term) => term !== "user");
  const held = new Set(termsOf(text));
  const shared = wanted.filter((term) => held.has(term));
  const hasCode = shared.length >= 2 && shared.some(isTelling);
  return hasCode || (shared.length > 0 && shared.length >= MOST_OF_IT * wanted.length);
}
