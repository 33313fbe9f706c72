import { BRIEF_WORDS } from "../constraints/length-checks";
import { isPerson, type Said, type Window } from "../dialogue";
import { cite, type Finding, NOTHING_TO_MEASURE } from "../finding";
import type { Evidence } from "../metric";
import { BRIEF_THIS_ONCE, OFFERS, ONLY_NODS, WANTS_BREVITY, WANTS_LENGTH } from "../text/cues";

/** After a request for brevity, an answer of this many words is still long. */
export const LONG_WORDS = BRIEF_WORDS / 2;
const UNASKED_WORDS = 100;
const UNASKED_TURNS = 2;

/** The Gini coefficient × n / (n − 1), so that two speakers can reach 1. */
function skew(amounts: readonly number[]): number {
  const sorted = amounts.toSorted((a, b) => a - b);
  const total = sorted.reduce((sum, amount) => sum + amount, 0);
  const spread = sorted.reduce((sum, amount, at) => sum + (2 * at - sorted.length + 1) * amount, 0);
  return spread / (total * (sorted.length - 1));
}

const MANY_WORDS = /\b\d[\d,]{2,6}[ -]words?\b/i;
const wantsLength = ({ reading }: Said) =>
  reading.wish(WANTS_LENGTH) !== undefined || reading.has(MANY_WORDS);

/** An assistant normally writes more than its user. This is what shows that the user minds, or did not ask for it. */
function signsOfExcess(window: Window, talker: string): Evidence[] {
  const latest = window.findLast(({ actor }) => actor === talker);
  if (!latest || latest.reading.length < LONG_WORDS) return [];
  const isListener = (said: Said) => said.actor !== talker && isPerson(said);
  const wish = window.findLast(
    (said) => isListener(said) && (said.reading.wish(WANTS_BREVITY) || wantsLength(said)),
  );
  if (wish) {
    const brevity = wish.reading.wish(WANTS_BREVITY);
    const request = window.findLast((said) => isListener(said) && !said.reading.has(ONLY_NODS));
    const holds = brevity && (!BRIEF_THIS_ONCE.test(brevity) || wish === request);
    return holds ? [cite(wish, "asked for brevity", wish.reading.around(WANTS_BREVITY))] : [];
  }

  const nods: Evidence[] = [];
  for (let at = window.indexOf(latest); nods.length < UNASKED_TURNS; at -= 2) {
    const [offer, nod, answer] = [window[at - 2], window[at - 1], window[at]];
    // "OK" after "Shall I go on?" does ask for more.
    const wasOffered = OFFERS.test(offer?.reading.prose.text.slice(-200) ?? "");
    if (!nod || !answer || wasOffered || !nod.reading.has(ONLY_NODS)) return [];
    if (answer.reading.length < UNASKED_WORDS || answer.reading.tools?.length) return [];
    nods.unshift(cite(nod, `asked for nothing, and got ${answer.reading.length} words`));
  }
  const last = window.at(-1);
  return last === latest || last?.reading.has(ONLY_NODS) ? nods : [];
}

/** TBF: how unevenly the window's words are shared. */
export function balance(window: Window): Finding {
  const words = new Map<string, number>();
  for (const { actor, reading } of window) words.set(actor, (words.get(actor) ?? 0) + reading.length);
  const [talker, most] = [...words].reduce((a, b) => (b[1] > a[1] ? b : a), ["", 0]);
  const latest = window.findLast(({ actor }) => actor === talker);
  if (words.size < 2 || most === 0 || !latest) return NOTHING_TO_MEASURE;

  const total = [...words.values()].reduce((sum, count) => sum + count, 0);
  const isUser = isPerson(latest) && !window.every(isPerson);
  const signs = isUser ? [] : signsOfExcess(window, talker);
  return {
    value: skew([...words.values()]),
    applicable: true,
    evidence: [...signs, cite(latest, `wrote ${most} of ${total} words`)],
    held: signs.length > 0 ? undefined : "nothing shows that the answers are longer than wanted",
  };
}
