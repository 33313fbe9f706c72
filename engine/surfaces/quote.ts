import { clipLine } from "@/engine/text/clip";
import type { QuotePart } from "@/engine/turn/entry";
import type { Said, ThreadMessage } from "./message";

const NAME_CHARS = 60;
const EARLIER_CHARS = 1000;
const REPLIED_CHARS = 8000;

/** One line each, so that nobody's words can pose as another's. */
const line = ({ name, text }: Said, chars: number) =>
  `${clipLine(name, NAME_CHARS)}: ${clipLine(text, chars)}`;

/** Those that a conversation does not hold yet, if it has been given the thread up to the message `readUpTo`. */
export function unreadIn(thread: readonly ThreadMessage[], readUpTo: string): ThreadMessage[] {
  return thread.slice(thread.findIndex(({ id }) => id === readUpTo) + 1).filter(({ own }) => !own);
}

export function quoteOf(earlier: readonly Said[], replied: Said | undefined): QuotePart | undefined {
  const lines = [
    ...earlier.filter(({ text }) => text.trim()).map((said) => line(said, EARLIER_CHARS)),
    ...(replied?.text.trim() ? [`(replied to, or forwarded) ${line(replied, REPLIED_CHARS)}`] : []),
  ];
  return lines.length > 0 ? { type: "quote", text: lines.join("\n") } : undefined;
}
