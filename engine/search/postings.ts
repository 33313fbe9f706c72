import { dayOf } from "@/engine/calendar";
import { termsOf } from "./terms";

/** Where a passage stands: each conversation is a numbered thread, in which passages are numbered as they were said. */
export interface Place {
  thread: number;
  position: number;
}

export const FACTS_THREAD = 0;

const POSITIONS = 2 ** 24;

/** A place as one number, so that the passages around it are the numbers around it. */
export const numberOf = ({ thread, position }: Place) => thread * POSITIONS + position;
export const threadOf = (place: number) => Math.floor(place / POSITIONS);
export const placeOf = (place: number): Place => ({ thread: threadOf(place), position: place % POSITIONS });

export interface Indexable extends Place {
  text: string;
  topic: string | null;
  name: string | null;
  at: number;
}

/** No word of a text can look like these. */
export const speakerTerm = (word: string) => `by:${word}`;
/** The month comes first, so that one range of terms holds it in every year. */
export const dayTerm = (day: string) => `on:${day.slice(5, 7)}-${day.slice(0, 4)}-${day.slice(8)}`;
export const dayOfTerm = (term: string) => `${term.slice(6, 10)}-${term.slice(3, 5)}-${term.slice(11)}`;

/** The thread (4 bytes), the position (3), how often the term stands there (1), and the passage's length (1). */
export const POSTING_BYTES = 9;

const LENGTH_STEPS = 16;
const LENGTHS = Array.from({ length: 256 }, (_, code) => 2 ** (code / LENGTH_STEPS) - 1);

function countTerms(terms: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

const labelsOf = ({ name, at }: Indexable) => [...termsOf(name ?? "").map(speakerTerm), dayTerm(dayOf(at))];

/** The bytes to add to each term's list, and how many terms the passages hold in all. */
export function postingsOf(passages: readonly Indexable[]): { lists: Map<string, number[]>; length: number } {
  const lists = new Map<string, number[]>();
  let length = 0;
  for (const passage of passages) {
    const terms = termsOf(`${passage.text} ${passage.topic ?? ""}`);
    length += terms.length;
    const size = Math.round(LENGTH_STEPS * Math.log2(1 + terms.length));
    const { thread, position } = passage;
    const place = [24, 16, 8, 0].map((bits) => (thread >>> bits) & 255);
    place.push(...[16, 8, 0].map((bits) => (position >>> bits) & 255));
    for (const [term, count] of countTerms([...terms, ...labelsOf(passage)])) {
      const list = lists.get(term) ?? [];
      list.push(...place, Math.min(count, 255), size);
      lists.set(term, list);
    }
  }
  return { lists, length };
}

export function visitPostings(
  list: Uint8Array,
  visit: (place: number, count: number, length: number, offset: number) => void,
): void {
  const view = new DataView(list.buffer, list.byteOffset, list.byteLength);
  for (let at = 0; at < list.length; at += POSTING_BYTES) {
    const place = view.getUint32(at) * POSITIONS + (view.getUint32(at + 4) >>> 8);
    visit(place, view.getUint8(at + 7), LENGTHS[view.getUint8(at + 8)] as number, at);
  }
}

/** The postings of facts with which a list begins. */
export function leadingFacts(list: Uint8Array): Uint8Array {
  const view = new DataView(list.buffer, list.byteOffset, list.byteLength);
  let end = 0;
  while (end < list.length && view.getUint32(end) === FACTS_THREAD) end += POSTING_BYTES;
  return list.subarray(0, end);
}

export function withoutPlaces(list: Uint8Array, places: ReadonlySet<number>): number[] {
  const kept: number[] = [];
  visitPostings(list, (place, _count, _length, at) => {
    if (!places.has(place)) kept.push(...list.subarray(at, at + POSTING_BYTES));
  });
  return kept;
}
