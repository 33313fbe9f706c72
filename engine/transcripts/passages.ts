import { DIRECTIVE_NAMES, type DirectiveName } from "@/engine/edcm/directive";

/** The highest point of a run of turns in which a directive was called for. */
export interface Passage {
  conversationId: string;
  messageId: string;
  /** Milliseconds since 1970. */
  at: number;
  directive: DirectiveName;
  value: number;
  evidence: { messageId: string; actor: string; words: string; why: string }[];
}

export const PASSAGES_A_DIRECTIVE = 5;

const highestFirst = (a: Passage, b: Passage) => b.value - a.value || b.at - a.at;

/** A few for each directive, since one metric that is often 1 would crowd out the others. */
export function topPassages(passages: readonly Passage[]): Passage[] {
  const sorted = passages.toSorted(highestFirst);
  return DIRECTIVE_NAMES.flatMap((name) =>
    sorted.filter(({ directive }) => directive === name).slice(0, PASSAGES_A_DIRECTIVE),
  ).sort(highestFirst);
}

/** How an answer broke a rule, as in `broke it: no “thanks”`, repeats words of the rule. */
const withoutRule = (quote: Passage["evidence"][number]) =>
  quote.why.startsWith("broke it") ? { ...quote, why: "broke a rule" } : quote;

/** Without the words of the other messages. A passage that is left with none goes. */
export const quotingOnly = (passages: readonly Passage[], mayQuote: (messageId: string) => boolean) =>
  passages.flatMap((passage) => {
    const evidence = passage.evidence.filter(({ messageId }) => mayQuote(messageId));
    if (evidence.length === 0) return [];
    return evidence.length < passage.evidence.length
      ? { ...passage, evidence: evidence.map(withoutRule) }
      : passage;
  });
