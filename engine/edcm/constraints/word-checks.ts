import { ABOUT_ANSWERS, type Found, isAboutElse, lifted, MOST_IN_A_SENTENCE, PERMITS } from "./wording";

const BANS_WORD =
  /\b(?:(?:never|don'?t|do not|not|stop) (?:ever )?(?:use|using|say|saying|write|mention|mentioning|include|call me)|avoid(?: using| saying| mentioning)?|without (?:using|saying|mentioning)|no mention of|forbidden|banned)(?:(?: the)? (words?|terms?|phrases?|name))?:? /i;
const DEMANDS_WORD =
  /\b(?:include|contain|end|start|begin|sign off)\b[^,;"]{0,30}?(?: with| the (?:word|phrase)):? /i;
const QUOTED_WORD = /^(?:,? (?:or |and )?)?["“'`]([^"”`]{1,40}?)[.,]?["”'`](?![a-z])/i;
const BARE_WORD = /^(?:, (?:or |and )?| or | and (?=\S+$))?([\p{L}\p{N}-]{2,40})/u;

function listedWords(list: string, pattern: RegExp, most: number): string[] {
  const words: string[] = [];
  for (
    let rest = list, next = pattern.exec(rest);
    next?.[1] && words.length < most;
    next = pattern.exec(rest)
  ) {
    words.push(next[1].toLowerCase());
    rest = rest.slice(next[0].length);
  }
  return words;
}

export function wordChecks(sentence: string, withQuotes: string): Found[] {
  const toChecks = (words: string[], wanted: boolean): Found[] =>
    words.map((word) => ({ topic: `word ${word}`, check: { kind: "word", word, wanted } }));
  const ban = BANS_WORD.exec(sentence);
  const lead = ban ?? DEMANDS_WORD.exec(sentence) ?? /\b(?:say|use|mention)(?: the word)? /i.exec(sentence);
  if (!lead) return [];
  const list = withQuotes.slice(lead.index + lead[0].length).replace(/[.!]\s*$/, "");
  const quoted = listedWords(list, QUOTED_WORD, MOST_IN_A_SENTENCE);
  if (!ban) {
    if (PERMITS.test(sentence.slice(0, lead.index))) return quoted.map((word) => lifted(`word ${word}`));
    return DEMANDS_WORD.test(sentence) && ABOUT_ANSWERS.test(sentence) ? toChecks(quoted, true) : [];
  }
  if (isAboutElse(sentence, sentence.slice(lead.index + lead[0].length))) return [];
  if (quoted.length > 0) return toChecks(quoted, false);
  if (ban[1])
    return toChecks(listedWords(list, BARE_WORD, ban[1].endsWith("s") ? MOST_IN_A_SENTENCE : 1), false);
  const isOneName =
    /mention|say/i.test(ban[0]) && /^(?!that|this|it|any)[\p{L}\p{N}-]+(?: again| anymore)?$/iu.test(list);
  return isOneName ? toChecks(listedWords(list, BARE_WORD, 1), false) : [];
}
