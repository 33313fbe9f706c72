import { termsOf } from "@/engine/search/terms";
import { ownSpans } from "@/engine/seeds/sentences";
import { escapeRegExp } from "@/engine/text/escape";
import { type Entry, textOf } from "@/engine/turn/entry";
import type { Evidence } from "./trait";

const QUOTE_MARKS = `["'‘’“”]`;
const SHORTEST = 8;

/** A model seldom copies case, spaces and quotation marks exactly. */
function patternOf(quote: string): RegExp {
  const source = escapeRegExp(quote)
    .replace(new RegExp(QUOTE_MARKS, "g"), QUOTE_MARKS)
    .replace(/\s+/g, "\\s+");
  return new RegExp(source, "giu");
}

/** The first match that begins in the writer's own words, and holds nothing that they only pass on. */
function ownMatch(message: string, pattern: RegExp): string | undefined {
  const text = message.normalize().replace(/\r\n?/g, "\n");
  if (text.search(pattern) < 0) return undefined;
  let [said, unquoted] = ["", ""];
  for (const { own, index } of ownSpans(text)) {
    const between = text.slice(said.length, index).replace(/\S/g, "\0");
    said += between + text.slice(index, index + own.length);
    unquoted += between + own;
  }
  return [...said.matchAll(pattern)].find(({ index }) => unquoted[index] === said[index])?.[0];
}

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
    const said = role === "user" ? ownMatch(textOf(parts), pattern) : undefined;
    if (said) return { messageId: id, quote: said };
  }
  return undefined;
}
