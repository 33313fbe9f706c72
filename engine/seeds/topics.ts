import { countShared } from "@/engine/edcm/text/words";
import { termsOf } from "@/engine/search/terms";
import { CHARS_READ } from "@/engine/tensor/hashed-terms";

/** Any request may hold these, so two texts that share one need not share a subject. */
const COMMONPLACE = new Set(
  termsOf(`
    user agent tools ask answer question tell say give get go let make take put use try want need like know think see
    look show help write explain mean work thing way time today one two new good best well really much many something
    anything right sure great nice cool fine perfect sorry morning evening night bye goodbye continue next first last
    still even ever always never maybe lot bit may understand noted certainly course`),
);
/** A digit, two letters or one character of a script without spaces says too little. */
const SLIGHT = /^(?:.|[a-z]{2})$/u;

export type Topics = ReadonlySet<string>;

export const isTopic = (term: string) => !COMMONPLACE.has(term) && (term.length > 2 || !SLIGHT.test(term));

export const topicsOf = (text: string): Topics => new Set(termsOf(text.slice(0, CHARS_READ)).filter(isTopic));

/** The share of the smaller set that the other also holds. */
export const overlap = (a: Topics, b: Topics) => countShared(a, b) / (Math.min(a.size, b.size) || 1);
