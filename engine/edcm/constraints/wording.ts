import type { Constraint } from "./constraint";

export type Found = Pick<Constraint, "topic" | "check" | "once">;

export const MOST_IN_A_SENTENCE = 6;

/** These two are tried on the words before a feature or a language, and end where it begins. */
export const FORBIDS =
  /(?:\b(?:never|don'?t|do not|not|stop|quit) (?:ever )?(?:use|using|include|including|add|adding|write|writing|put|give me|giving me|show|ask|asking|want|(?:answer|reply|respond|speak)(?: in| with)?)|\bavoid(?: using)?|\bwithout(?: using)?|(?:^\W{0,4}|[,;:] |\b(?:and|with|use|please|said) )no(?: more)?) (?:any )?(?:[\w -]{1,24}(?:,| or| and|, or) ){0,3}$/i;
export const PERMITS =
  /\b(?:you (?:can|may)(?: now)?|feel free to|(?:fine|ok|okay) to|no need (?:to|for)|(?:don'?t|no longer) (?:have|need) to|forget|ignore|drop|never ?mind)\b(?! not)[^,;]{0,30}$/i;

/** These two are tried on the words after it. */
export const PERMITTED = /^ (?:is|are) (?:fine|ok|okay|allowed)\b/i;
export const ENDS_CLAUSE = /^(?: (?:only|please|again|anymore|format|at all))?\s*(?:[.,;:!?]|$)/i;

export const ABOUT_ANSWERS =
  /\b(?:answers?|repl(?:y|ies)|respon(?:d|ses?)|output|format)\b|^\W{0,4}(?:please )?(?:no|only) /i;

export const lifted = (topic: string): Found => ({ topic, check: { kind: "lifted" } });

/** "No emoji in commit messages" is a rule for something other than the answer. */
export const isAboutElse = (sentence: string, after: string) =>
  /^\s{0,60}(?:for|in|on|inside) (?!this (?:chat|conversation)|our |the rest|now|every|me\b|any)/i.test(
    after,
  ) && !ABOUT_ANSWERS.test(sentence);
