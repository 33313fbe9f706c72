import { type ReactNode, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";

interface SideBySideProps {
  heading: string;
  panes: { id: string; name: string; content: ReactNode }[];
}

/** As many columns as fit. The others are a swipe away, or a tap on a name. */
export function SideBySide({ heading, panes }: SideBySideProps) {
  const strip = useRef<HTMLUListElement>(null);
  const [shown, setShown] = useState(0);
  const hasSeveral = panes.length > 1;

  function noteScroll({ scrollLeft, scrollWidth, clientWidth }: HTMLElement) {
    setShown(Math.round((scrollLeft / Math.max(1, scrollWidth - clientWidth)) * (panes.length - 1)));
  }
  const show = (at: number) =>
    strip.current?.children[at]?.scrollIntoView({ behavior: "smooth", block: "nearest", inline: "center" });

  return (
    <section aria-label={heading} className="@container">
      <h2 className="px-5 pb-2 font-semibold">{heading}</h2>
      {hasSeveral && (
        <div
          className={cn(
            "sticky top-0 z-10 -mt-1 mb-2 flex overflow-x-auto bg-background px-2",
            panes.length === 2 && "@2xl:hidden",
            panes.length === 3 && "@4xl:hidden",
          )}
        >
          {panes.map(({ id, name }, at) => (
            <button
              key={id}
              type="button"
              dir="auto"
              aria-current={at === shown}
              onClick={() => show(at)}
              className="-outline-offset-2 min-h-11 min-w-20 max-w-40 truncate border-transparent border-b-2 px-3 text-muted-foreground text-sm aria-[current=true]:border-primary aria-[current=true]:text-foreground"
            >
              {name}
            </button>
          ))}
        </div>
      )}
      <ul
        ref={strip}
        tabIndex={hasSeveral ? 0 : undefined}
        aria-label={heading}
        onScroll={({ currentTarget }) => noteScroll(currentTarget)}
        className="-outline-offset-2 relative flex snap-x snap-mandatory gap-3 overflow-x-auto overscroll-x-contain px-4 pb-2"
      >
        {panes.map(({ id, content }) => (
          <li key={id} className="flex min-w-0 max-w-3xl shrink-0 grow @2xl:basis-68 basis-[92%] snap-center">
            {content}
          </li>
        ))}
      </ul>
    </section>
  );
}
