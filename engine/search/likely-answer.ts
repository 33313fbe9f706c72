/** A longer passage is likelier to say something. */
const LENGTH_POWER = 0.15;
const FULL_LENGTH = 40;
/** A conversation opens with what it is about. */
const OPENING = 1.2;
const ITSELF_A_QUESTION = 0.9;
const TELLS_WHEN = 1.4;

const TIME =
  /\b(?:yesterday|today|tonight|tomorrow|last|next|ago|recently|since|weekend|week|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d{4})s?\b/i;

interface Passage {
  text: string;
  position: number;
  factId: string | null;
}

/** How likely a passage is to hold an answer, whatever words it shares with the question. A fact was saved to be one. */
export function likelyAnswer({ text, position, factId }: Passage, terms: number, asksWhen: boolean): number {
  const when = asksWhen && TIME.test(text) ? TELLS_WHEN : 1;
  if (factId) return when * OPENING;
  const length = ((1 + Math.min(terms, FULL_LENGTH)) / (1 + FULL_LENGTH)) ** LENGTH_POWER;
  return when * length * (position === 0 ? OPENING : 1) * (/[?？]$/.test(text) ? ITSELF_A_QUESTION : 1);
}
