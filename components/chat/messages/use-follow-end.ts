import { useCallback, useEffect, useRef, useState } from "react";

const NEAR_END_PX = 80;
const CARD_MARGIN_PX = 12;
const FAR_FROM_END_PX = 240;

/**
 * For a `column-reverse` scroller, whose origin is its end: it opens there without script, and changes
 * above the view move nothing. What is left to do is to hold the reader's place while the end grows.
 */
export function useFollowEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  useEffect(() => {
    const view = scroller.current;
    const list = content.current;
    if (!view || !list) return;
    let anchor: { element: Element; fromEnd: number } | undefined;
    let lastDistance = 0;
    const fromEnd = (element: Element) =>
      list.getBoundingClientRect().bottom - element.getBoundingClientRect().top;

    const holdPlace = () => {
      const grown = anchor?.element.isConnected ? fromEnd(anchor.element) - anchor.fromEnd : 0;
      if (!following.current && Math.abs(grown) >= 1) view.scrollTop -= grown;
      const { top } = view.getBoundingClientRect();
      const element = [...list.querySelectorAll("[data-message]")].find(
        (one) => one.getBoundingClientRect().bottom > top,
      );
      anchor = element && { element, fromEnd: fromEnd(element) };
    };

    const judge = () => {
      const distance = -view.scrollTop;
      // Any move away from the end lets go, or the stream would fight the reader's finger.
      if (distance !== lastDistance || distance < 2) {
        following.current = distance < 2 || (distance < lastDistance && distance < NEAR_END_PX);
      }
      lastDistance = distance;
      setAway(distance > FAR_FROM_END_PX);
    };

    // Following to the end of a tall approval card would offer Allow with the command's start unseen.
    const met = new WeakSet<Element>();
    const follow = () => {
      view.scrollTop = 0;
      const card = list.querySelector("[data-read-from-top]");
      if (!card || met.has(card)) return;
      met.add(card);
      const hidden = view.getBoundingClientRect().top - card.getBoundingClientRect().top;
      if (hidden > 0) view.scrollTop = -hidden - CARD_MARGIN_PX;
    };

    const resizes = new ResizeObserver(() => {
      if (following.current) follow();
      holdPlace();
      judge();
    });
    resizes.observe(list);

    const listening = new AbortController();
    const onScroll = () => {
      holdPlace();
      judge();
    };
    // A line that is opened stays under the finger.
    const onClick = ({ target }: Event) => {
      if (target instanceof Element && target.closest("[aria-expanded]")) following.current = false;
    };
    view.addEventListener("scroll", onScroll, listening);
    view.addEventListener("click", onClick, listening);
    return () => {
      resizes.disconnect();
      listening.abort();
    };
  }, []);

  const toEnd = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: 0 });
  }, []);

  return { scroller, content, away, toEnd };
}
