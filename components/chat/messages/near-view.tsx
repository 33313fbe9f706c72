import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";

const MARGIN = "1500px 0px";

interface NearViewProps {
  scroller: RefObject<HTMLElement | null>;
  /** Rendered wherever it is, as the newest messages are. */
  always: boolean;
  /** A link has led to it. */
  linked: boolean;
  /** Stands in while far away, so that find-in-page and screen readers still reach the words. */
  text(): string;
  children: ReactNode;
}

/** Renders its children only near the view. Far from it, it holds their place. */
export function NearView({ scroller, always, linked, text, children }: NearViewProps) {
  const box = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<{ near: boolean; height?: number }>({ near: always });

  useEffect(() => {
    if (always || !box.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const entry = entries.at(-1);
        if (entry) setPlace({ near: entry.isIntersecting, height: entry.boundingClientRect.height });
      },
      { root: scroller.current, rootMargin: MARGIN },
    );
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [scroller, always]);

  return (
    <div
      ref={box}
      data-message
      data-linked={linked || undefined}
      className="flow-root scroll-mt-16 data-linked:-mx-2 data-linked:rounded-2xl data-linked:bg-primary/8 data-linked:px-2"
    >
      {always || place.near ? (
        children
      ) : (
        <p
          style={{ height: place.height ?? 160 }}
          className="overflow-hidden whitespace-pre-wrap [content-visibility:auto]"
        >
          {text()}
        </p>
      )}
    </div>
  );
}
