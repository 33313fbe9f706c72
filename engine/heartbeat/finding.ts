import { termsOf } from "@/engine/search/terms";

/** Something that a source turned up. All of it is outside content. */
export interface Finding {
  /** What it is known by, in any later search. */
  key: string;
  title: string;
  url: string;
  text: string;
  /** Figures in plain words, such as "120 stars, Rust". */
  facts?: string;
  /** Stars or likes. */
  popularity?: number;
}

export interface Scored extends Finding {
  /** From 0 to 1. */
  relevance: number;
}

const RELEVANT = 0.5;
const SIFTED_A_RUN = 8;
/** As many stars or likes as count in full. */
const POPULAR = 10_000;

function shareFound(words: string, among: ReadonlySet<string>): number {
  const terms = new Set(termsOf(words));
  return [...terms].filter((term) => among.has(term)).length / (terms.size || 1);
}

/** Mostly how much of the topic its words hold. An open goal that it touches, and its popularity, add a little. */
function relevanceOf(
  { title, text, popularity = 0 }: Finding,
  topic: string,
  goals: readonly string[],
): number {
  const terms = new Set(termsOf(`${title.replace(/[/_-]/g, " ")} ${title} ${text}`));
  const forGoal = Math.max(0, ...goals.map((goal) => shareFound(goal, terms)));
  const liked = Math.min(Math.log1p(Math.max(popularity, 0)) / Math.log1p(POPULAR), 1);
  return Math.round(100 * (0.7 * shareFound(topic, terms) + 0.2 * forGoal + 0.1 * liked)) / 100;
}

/** The most relevant first. */
export const bestOf = (findings: readonly Finding[], topic: string, goals: readonly string[]): Scored[] =>
  findings
    .map((finding) => ({ ...finding, relevance: relevanceOf(finding, topic, goals) }))
    .filter(({ relevance }) => relevance >= RELEVANT)
    .sort((a, b) => b.relevance - a.relevance)
    .slice(0, SIFTED_A_RUN);

/** Words that a search service would read as an operator or a filter are quoted. */
export function asSearchWords(topic: string): string {
  const words = topic
    .replace(/["“”\\]/g, " ")
    .split(/\s+/)
    .filter(Boolean);
  const isPlain = (word: string) => /^[\p{L}\p{N}\p{M}]+$/u.test(word) && !/^(AND|OR|NOT)$/.test(word);
  return words.map((word) => (isPlain(word) ? word : `"${word}"`)).join(" ");
}
