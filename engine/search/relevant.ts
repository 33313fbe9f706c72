import type { Judged } from "./rerank";

/** One word in common is enough for a fact: there are few, each is short, and it was saved to be used. */
const LEAST_COVERAGE = { fact: 0.05, message: 0.3 };
/** Of the best message's score. */
const LEAST_SHARE = 0.5;
const MOST = { facts: 8, messages: 6 };

interface Hit extends Pick<Judged, "score" | "coverage"> {
  text: string;
  factId: string | null;
}

/** A search gives its best, however poor. A turn is told only of what bears on its request: facts, then messages. */
export function relevantTo<Found extends Hit>(request: string, hits: readonly Found[]): Found[] {
  const seen = new Set([request.trim()]);
  const isNews = ({ text }: Hit) => !seen.has(text) && seen.add(text);
  const facts = hits.filter((hit) => hit.factId && hit.coverage >= LEAST_COVERAGE.fact);
  const messages = hits.filter((hit) => !hit.factId && hit.coverage >= LEAST_COVERAGE.message && isNews(hit));
  const floor = LEAST_SHARE * (messages[0]?.score ?? 0);
  return [
    ...facts.slice(0, MOST.facts),
    ...messages.filter(({ score }) => score >= floor).slice(0, MOST.messages),
  ];
}
