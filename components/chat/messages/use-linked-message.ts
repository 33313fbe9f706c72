import { type RefObject, useEffect, useState } from "react";
import { toast } from "@/components/ui/toast";
import type { ChatSession, ChatState } from "../session/chat-session";

/** Messages around it take their real size for a moment after it has come into view. */
const SETTLING_MS = 1500;
const READER_MOVES = ["wheel", "touchstart", "pointerdown", "keydown"];

/** Reads back to the message that a link points to, and brings it into view. True if it is on another branch. */
export function useLinkedMessage(
  session: ChatSession,
  { messages, hasEarlier }: ChatState,
  linked: string | null,
  content: RefObject<HTMLElement | null>,
): boolean {
  const [reached, setReached] = useState<string>();
  const isHere = messages.some(({ id }) => id === linked);
  const isWanted = linked !== null && reached !== linked && !isHere;
  const first = messages[0]?.id;

  useEffect(() => {
    if (isWanted && hasEarlier && first)
      void session.loadEarlier().then((error) => error && toast.error(error.message));
  }, [session, isWanted, hasEarlier, first]);

  useEffect(() => {
    const list = content.current;
    if (!list || !isHere || linked === null) return;
    setReached(linked);
    const settling = new AbortController();
    const resizes = new ResizeObserver(() =>
      list.querySelector("[data-linked]")?.scrollIntoView({ block: "start" }),
    );
    resizes.observe(list);
    settling.signal.addEventListener("abort", () => resizes.disconnect());
    for (const move of READER_MOVES) addEventListener(move, () => settling.abort(), settling);
    setTimeout(() => settling.abort(), SETTLING_MS);
    return () => settling.abort();
  }, [content, isHere, linked]);

  return isWanted && !hasEarlier;
}
