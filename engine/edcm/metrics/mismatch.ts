import { checkerOf } from "../constraints/check-answer";
import type { Constraint } from "../constraints/constraint";
import { isAgent, type Window } from "../dialogue";
import { cite, type Finding, NOTHING_TO_MEASURE } from "../finding";

const keyOf = ({ check }: Constraint) => JSON.stringify(check);

/** "Avoid X, Y and Z" is one rule, which any of the three breaks. */
const countRules = (list: readonly { rule: Constraint }[]) =>
  new Set(list.map(({ rule }) => `${rule.check.kind} ${rule.words}`)).size;

/** Between people, the last turn answers the one before it. */
function lastAnswerAt(window: Window): number {
  const at = window.findLastIndex(isAgent);
  return at < 0 && window.some(({ actor }) => actor !== window[0]?.actor) ? window.length - 1 : at;
}

/**
 * CM = 1 − Jaccard(declared, kept), which is the share that was broken. A constraint counts if it held when the last
 * answer was written, and holds still.
 */
export function mismatch(window: Window): Finding {
  const at = lastAnswerAt(window);
  const answer = window[at];
  if (!answer) return NOTHING_TO_MEASURE;
  const then = isAgent(answer) ? answer.rules : (window[at - 1]?.rules ?? []);
  const now = new Set((isAgent(answer) ? (window.at(-1)?.rules ?? []) : then).map(keyOf));
  const declared = then.filter(
    (rule) => rule.actor !== answer.actor && rule.check.kind !== "lifted" && now.delete(keyOf(rule)),
  );
  if (declared.length === 0) return NOTHING_TO_MEASURE;

  const check = checkerOf(answer.reading);
  const judged = declared
    .map((rule) => ({ rule, verdict: check(rule.check) }))
    .filter(({ verdict }) => verdict !== "unknown");
  if (judged.length === 0) return NOTHING_TO_MEASURE;
  const broken = judged.flatMap(({ rule, verdict }) =>
    typeof verdict === "string" ? [] : { rule, ...verdict },
  );
  return {
    value: countRules(broken) / countRules(judged),
    applicable: true,
    evidence: broken.flatMap(({ rule, why, words }) => [
      { turn: rule.turn ?? null, actor: rule.actor ?? null, words: rule.words, why: "set a rule" },
      cite(answer, `broke it: ${why}`, words),
    ]),
    detail:
      broken.length > 0
        ? `Broken: ${[...new Set(broken.map(({ rule }) => JSON.stringify(rule.words)))].join(", ")}`
        : undefined,
  };
}
