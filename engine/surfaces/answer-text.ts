import { type AnswerPart, allCallsOf, textOf } from "@/engine/turn/entry";
import { literal } from "./format/literal";

/** Ends a block of code that an answer left open, which would otherwise swallow what a0p adds below it. */
function closed(markdown: string): string {
  let open: string | undefined;
  for (const [, fence = "", rest = ""] of markdown.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)$/gm)) {
    if (!open) open = fence.startsWith("`") && rest.includes("`") ? undefined : fence;
    else if (fence.startsWith(open) && !rest.trim()) open = undefined;
  }
  return open ? `${markdown}\n${open}` : markdown;
}

const below = (words: string, lines: string[]) => [closed(words), ...lines.map(literal)].join("\n\n").trim();

/** An answer in progress. Until it has words it is empty, since a phone rings for a message but not for its edits. */
export function draftText(parts: readonly AnswerPart[]): string {
  const words = textOf(parts);
  const running = allCallsOf(parts).findLast(({ state }) => state === "started");
  return words.trim() && running ? below(words, [`⋯ ${running.summary}`]) : words;
}

/** Empty for an answer that has nothing to say, which is then not sent. */
export function finalText(parts: readonly AnswerPart[]): string {
  const words = textOf(parts);
  const notices = parts.flatMap((part) =>
    part.type === "notice" ? `${part.level === "error" ? "⚠" : "hmmm:"} ${part.text}` : [],
  );
  return notices.length > 0 ? below(words, notices) : words;
}
