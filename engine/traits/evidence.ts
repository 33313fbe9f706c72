import { termsOf } from "@/engine/search/terms";
import { type Entry, textOf } from "@/engine/turn/entry";
import type { Evidence } from "./trait";

const QUOTE_MARKS = `["'‘’“”]`;
const SHORTEST = 8;

/** A model seldom copies case, spaces and quotation marks exactly. */
function patternOf(quote: string): RegExp {
  const source = quote
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(new RegExp(QUOTE_MARKS, "g"), QUOTE_MARKS)
    .replace(/\s+/g, "\\s+");
  return new RegExp(source, "iu");
}

/** Code and quoted lines are what a user passes on, not what they say. */
const ownWords = (text: string) => text.replace(/^```[\s\S]*?(?:^```|(?![\s\S]))|^ {0,3}>.*/gm, "\0");

/** Where the user said `quoted`, in their own spelling. Answers, tool output and files do not count. */
export function findEvidence(entries: readonly Entry[], quoted: string): Evidence | undefined {
  const quote = quoted
    .trim()
    .replace(new RegExp(`^${QUOTE_MARKS}|\\.?${QUOTE_MARKS}?$`, "g"), "")
    .normalize();
  // A word or two stand somewhere in any conversation. Scripts without spaces say more in fewer characters.
  if (quote.length < SHORTEST && termsOf(quote).length < 3) return undefined;
  const pattern = patternOf(quote);
  for (const { id, role, parts } of entries.toReversed()) {
    const said = role === "user" ? pattern.exec(ownWords(textOf(parts)).normalize())?.[0] : undefined;
    if (said) return { messageId: id, quote: said };
  }
  return undefined;
}
