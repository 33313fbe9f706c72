import { termsOf } from "@/engine/search/terms";

const ARTICLES = new Set(["a", "an", "the"]);

/**
 * A text in the form in which one phrase is looked for in another: without case, accents, endings and articles.
 * Other small words stay, or "what should I make" would be any "make".
 */
export function toPhrase(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+[+#]*|\p{Emoji_Presentation}/gu) ?? [];
  const kept = words
    .filter((word) => !ARTICLES.has(word))
    .map((word) => (/[+#]$/.test(word) ? word : termsOf(word).join(" ") || word));
  return kept.length > 0 ? ` ${kept.join(" ")} ` : "";
}
